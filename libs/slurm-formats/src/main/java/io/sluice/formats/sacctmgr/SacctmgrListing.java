package io.sluice.formats.sacctmgr;

import io.sluice.contracts.ClusterFact;
import io.sluice.formats.AccountTrees;
import io.sluice.formats.Exports;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Listings of {@code sacctmgr show}, with any delimiter or of fixed width. */
public final class SacctmgrListing implements TextFormat {
    public static final String NOT_STORED =
            "Sluice stores nothing of this listing; for the account tree export: " + Exports.ASSOCIATIONS;

    /** A listing is of the first kind whose headings it has. */
    private enum Kind {
        ASSOCIATIONS("account", "user", "share"),
        QOS("name", "usagefactor"),
        ACCOUNTS("account", "coordaccounts"),
        USERS("user", "defacct"),
        TRES("type", "name", "id"),
        EVENTS("nodename", "timestart"),
        CLUSTERS("cluster", "controlhost"),
        BARE_QOS("name", "priority"),
        BARE_ACCOUNTS("account", "descr"),
        BARE_ASSOCIATIONS("cluster", "account", "user");

        @SuppressWarnings("ImmutableEnumChecker") // List.of
        private final List<String> headings;

        Kind(String... headings) {
            this.headings = List.of(headings);
        }

        static Optional<Kind> of(List<String> keys) {
            // sshare, sreport and squeue list accounts and users too.
            return Stream.of(values())
                    .filter(kind -> keys.containsAll(kind.headings)
                            && Stream.of("rawusage", "used", "jobid").noneMatch(keys::contains))
                    .findFirst();
        }
    }

    private static final Map<String, String> OTHER_HEADINGS = Map.of(
            "fairshare",
            "share",
            "shares",
            "share",
            "parname",
            "parentname",
            "defaultaccount",
            "defacct",
            "coordinators",
            "coordaccounts",
            "usagefact",
            "usagefactor");
    private static final List<String> READ = List.of(
            "cluster", "account", "user", "partition", "parentname", "share", "name", "usagefactor", "coordaccounts");

    private record Row(long line, Map<String, String> cells) {
        String text(String key) {
            return cells.getOrDefault(key, "").strip();
        }
    }

    @Override
    public String name() {
        return "sacctmgr";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return Header.isAmong(head, SacctmgrListing::known);
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        Header header = Header.find(lines, SacctmgrListing::known);
        List<String> keys = keys(header.headings());
        Kind kind = Kind.of(keys).orElseThrow();
        List<Row> rows = new ArrayList<>();
        for (Line line = lines.next(); line != null; line = lines.next()) {
            if (!line.isEmpty()) {
                row(line, header, keys, kind, intake).ifPresent(rows::add);
            }
        }
        switch (kind) {
            case ASSOCIATIONS -> associations(rows, keys.contains("parentname"), intake);
            case QOS -> qos(rows, intake);
            case ACCOUNTS -> coordinators(rows, intake);
            case BARE_QOS -> intake.lacks("the file lacks UsageFactor; export it with: " + Exports.QOS);
            case BARE_ASSOCIATIONS -> intake.lacks("the file lacks Share; export it with: " + Exports.ASSOCIATIONS);
            default -> intake.findings().note(NOT_STORED);
        }
        intake.findings().counted("lines", rows.size());
        if (kind == Kind.USERS) {
            intake.findings()
                    .counted(
                            "users",
                            rows.stream()
                                    .map(row -> row.text("user"))
                                    .distinct()
                                    .count());
        }
    }

    /** Empty for a repeated header. A list with a part missing would replace the whole, so a bad line refuses the file. */
    private static Optional<Row> row(Line line, Header header, List<String> keys, Kind kind, Intake intake) {
        String command = kind == Kind.QOS ? Exports.QOS : Exports.ASSOCIATIONS;
        List<String> fields;
        try {
            fields = header.dialect().fields(line);
        } catch (IllegalArgumentException e) {
            fields = List.of();
        }
        if (fields.size() < keys.size() || (fields.size() > keys.size() && kind.compareTo(Kind.QOS) <= 0)) {
            intake.lacks("line " + line.number() + " does not fit the header; export it with: " + command);
            return Optional.empty();
        }
        Map<String, String> cells = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            if (READ.contains(keys.get(i))) {
                cells.putIfAbsent(keys.get(i), fields.get(i));
                if (kind.compareTo(Kind.ACCOUNTS) <= 0
                        && header.dialect().isCut(fields.get(i).strip())) {
                    intake.lacks("values of " + header.headings().get(i).strip()
                            + " are cut off; export it with -P, as in: " + command);
                }
            }
        }
        return keys(fields).equals(keys) ? Optional.empty() : Optional.of(new Row(line.number(), cells));
    }

    private static void associations(List<Row> rows, boolean namesParents, Intake intake) {
        AccountTrees trees = new AccountTrees();
        // With "tree", an account is indented by one more than its parent.
        TreeMap<Integer, String> above = new TreeMap<>();
        boolean isTree =
                rows.stream().anyMatch(row -> row.text("account").equals(AccountTrees.ROOT) && indent(row) == 0);
        for (Row row : rows) {
            String parent = row.text("parentname");
            if (!namesParents && isTree && row.text("user").isEmpty()) {
                parent = above.getOrDefault(indent(row) - 1, "");
                above.put(indent(row), row.text("account"));
            }
            trees.add(
                    row.text("cluster"),
                    row.text("account"),
                    row.text("user"),
                    row.text("partition"),
                    parent,
                    value(row, "share", AccountTrees::shares));
        }
        trees.passOn(intake);
    }

    private static void qos(List<Row> rows, Intake intake) {
        SortedMap<String, BigDecimal> factors = new TreeMap<>();
        rows.forEach(row -> factors.put(row.text("name"), value(row, "usagefactor", Counts::factor)));
        if (!factors.isEmpty()) {
            intake.findings().fact(new ClusterFact.UsageFactors(intake.cluster(""), factors));
        }
    }

    private static void coordinators(List<Row> rows, Intake intake) {
        SortedMap<String, List<String>> users = new TreeMap<>();
        rows.stream()
                .filter(row -> !row.text("coordaccounts").isEmpty())
                .forEach(row -> users.put(
                        row.text("account"),
                        Stream.of(row.text("coordaccounts").split(",")).sorted().toList()));
        intake.findings().fact(new ClusterFact.Coordinators(intake.cluster(""), users));
    }

    private static <T> T value(Row row, String key, Function<String, T> parser) {
        try {
            return Intake.value(key, row.text(key), parser);
        } catch (IllegalArgumentException e) {
            throw new FormatException("line " + row.line() + ": " + e.getMessage());
        }
    }

    private static int indent(Row row) {
        String account = row.cells().getOrDefault("account", "");
        return account.length() - account.stripLeading().length();
    }

    private static int known(List<String> headings) {
        return Kind.of(keys(headings)).isPresent() ? headings.size() : 0;
    }

    private static List<String> keys(List<String> headings) {
        return headings.stream()
                .map(Header::key)
                .map(key -> OTHER_HEADINGS.getOrDefault(key, key))
                .toList();
    }
}
