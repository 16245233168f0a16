package io.sluice.formats.sacctmgr;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Qos;
import io.sluice.formats.AccountTrees;
import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.Line;
import io.sluice.formats.text.Lines;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The file of {@code sacctmgr dump}: the account tree, its coordinators and, from Slurm 25.05, the QOS. */
public final class SacctmgrDump implements TextFormat {
    private static final Pattern ENTRY = Pattern.compile(
            "(?i)\\s*(Cluster|Parent|Account|User|QOS)\\s+-\\s+(?:'([^']*)'|\"([^\"]*)\"|([^:\\s]+))(.*)");
    private static final Pattern OPTION = Pattern.compile(":\\s*(\\w+)\\s*=\\s*(?:'([^']*)'|\"([^\"]*)\"|([^:]*))");

    @Override
    public String name() {
        return "sacctmgr dump";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return head.stream()
                .filter(line -> !line.stripLeading().startsWith("#"))
                .limit(Header.MAX_LINES)
                .map(ENTRY::matcher)
                .anyMatch(entry -> entry.matches()
                        && (entry.group(1).equalsIgnoreCase("Cluster")
                                || entry.group(1).equalsIgnoreCase("QOS")));
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        Contents contents = new Contents();
        for (Line line = lines.next(); line != null; line = lines.next()) {
            Matcher entry = ENTRY.matcher(line.text());
            try {
                if (entry.matches()) {
                    contents.add(entry.group(1).toLowerCase(Locale.ROOT), quoted(entry), options(entry.group(5)));
                } else if (!line.isEmpty()
                        && !line.text().stripLeading().startsWith("#")
                        && !contents.cluster.isEmpty()) {
                    throw new IllegalArgumentException("not an entry such as: User - 'name':Fairshare=1");
                }
            } catch (IllegalArgumentException e) {
                // A tree with a part missing would replace the whole.
                throw new FormatException("line " + line.number() + ": " + e.getMessage());
            }
        }
        contents.passOn(intake);
    }

    private static Map<String, String> options(String text) {
        Map<String, String> options = new HashMap<>();
        OPTION.matcher(text)
                .results()
                .forEach(option -> options.put(option.group(1).toLowerCase(Locale.ROOT), quoted(option)));
        return options;
    }

    /** Whichever of the groups 2 to 4 matched. */
    private static String quoted(MatchResult match) {
        return IntStream.rangeClosed(2, 4)
                .mapToObj(match::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("")
                .strip();
    }

    private static final class Contents {
        private final AccountTrees trees = new AccountTrees();
        private final SortedMap<String, Qos> qos = new TreeMap<>();
        private final Map<String, Association> accounts = new HashMap<>();

        private final SortedMap<String, List<String>> coordinators = new TreeMap<>();
        private String cluster = "";
        private String parent = Association.ROOT;

        void add(String title, String name, Map<String, String> options) {
            long shares = Intake.value(
                    "Fairshare",
                    options.getOrDefault("fairshare", options.getOrDefault("share", "1")),
                    AccountTrees::shares);
            Long priority = options.containsKey("priority")
                    ? Intake.value("Priority", options.get("priority"), Counts::whole)
                    : null;
            switch (title) {
                case "cluster" -> {
                    cluster = name;
                    parent = Association.ROOT;
                    addAccount(withQos(new Association(parent, "", "", "", shares, priority, null, ""), options, ""));
                }
                case "parent" -> parent = name;
                case "account" ->
                    addAccount(withQos(
                            new Association(name, "", "", parent, shares, priority, null, ""), options, parent));
                case "user" -> {
                    trees.add(
                            cluster,
                            withQos(
                                    new Association(
                                            parent,
                                            name,
                                            options.getOrDefault("partition", ""),
                                            "",
                                            shares,
                                            priority,
                                            null,
                                            ""),
                                    options,
                                    parent));
                    Optional.ofNullable(options.get("defaultaccount"))
                            .ifPresent(account -> trees.addDefault(cluster, name, account));
                    Stream.of(options.getOrDefault("coordinator", "").split(","))
                            .filter(account -> !account.isEmpty())
                            .forEach(account -> coordinators.merge(
                                    account,
                                    List.of(name),
                                    (some, more) -> Stream.concat(some.stream(), more.stream())
                                            .distinct()
                                            .sorted()
                                            .toList()));
                }
                default ->
                    qos.put(
                            name,
                            new Qos(
                                    Intake.value(
                                            "UsageFactor", options.getOrDefault("usagefactor", "1"), Counts::factor),
                                    requireNonNullElse(priority, 0L)));
            }
        }

        private void addAccount(Association account) {
            trees.add(cluster, account);
            accounts.put(account.account(), account);
        }

        /** An entry has the QOS of the account above, unless it lists its own, or adds and takes away with + and -. */
        private Association withQos(Association one, Map<String, String> options, String account) {
            Association above = accounts.getOrDefault(account, one);
            List<String> listed = List.of(options.getOrDefault("qos", "").split(","));
            Stream<String> inherited = listed.stream().allMatch(name -> name.matches("|[+-].*"))
                    ? Stream.of(requireNonNullElse(above.qos(), "").split(","))
                    : Stream.empty();
            return one.withQos(
                    Association.qosList(Stream.concat(
                                    inherited, listed.stream().map(name -> name.replaceFirst("^[+-]", "")))
                            .filter(name -> !listed.contains("-" + name))),
                    options.getOrDefault("defaultqos", above.defaultQos()));
        }

        void passOn(Intake intake) {
            trees.passOn(intake);
            intake.findings().fact(new ClusterFact.Coordinators(intake.cluster(cluster), coordinators));

            if (!qos.isEmpty()) {
                intake.findings().fact(new ClusterFact.QosList(intake.cluster(cluster), qos));
            }
        }
    }
}
