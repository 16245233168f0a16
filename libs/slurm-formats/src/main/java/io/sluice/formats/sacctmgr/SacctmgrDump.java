package io.sluice.formats.sacctmgr;

import io.sluice.contracts.ClusterFact;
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
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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
        private final SortedMap<String, BigDecimal> factors = new TreeMap<>();
        private final SortedMap<String, List<String>> coordinators = new TreeMap<>();
        private String cluster = "";
        private String parent = AccountTrees.ROOT;

        void add(String title, String name, Map<String, String> options) {
            long shares = Intake.value(
                    "Fairshare",
                    options.getOrDefault("fairshare", options.getOrDefault("share", "1")),
                    AccountTrees::shares);
            switch (title) {
                case "cluster" -> {
                    cluster = name;
                    parent = AccountTrees.ROOT;
                    trees.add(cluster, AccountTrees.ROOT, "", "", "", shares);
                }
                case "parent" -> parent = name;
                case "account" -> trees.add(cluster, name, "", "", parent, shares);
                case "user" -> {
                    trees.add(cluster, parent, name, options.getOrDefault("partition", ""), "", shares);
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
                    factors.put(
                            name,
                            Intake.value("UsageFactor", options.getOrDefault("usagefactor", "1"), Counts::factor));
            }
        }

        void passOn(Intake intake) {
            trees.passOn(intake);
            intake.findings().fact(new ClusterFact.Coordinators(intake.cluster(cluster), coordinators));
            if (!factors.isEmpty()) {
                intake.findings().fact(new ClusterFact.UsageFactors(intake.cluster(cluster), factors));
            }
        }
    }
}
