package io.sluice.formats.sacctmgr;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Qos;
import io.sluice.formats.AccountTrees;
import io.sluice.formats.Exports;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.Lines;
import io.sluice.formats.text.Table;
import io.sluice.formats.text.Table.Row;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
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
            "defaultqos",
            "defqos",
            "usagefact",
            "usagefactor");
    private static final Set<String> READ = Set.of(
            "cluster", "account", "user", "partition", "parentname", "share", "name", "usagefactor", "coordaccounts");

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
        List<Row> rows = Table.rows(
                lines,
                header,
                new Table.Layout(
                        SacctmgrListing::keys,
                        kind.compareTo(Kind.ACCOUNTS) <= 0 ? READ : Set.of(),
                        kind.compareTo(Kind.QOS) > 0,
                        kind == Kind.QOS ? Exports.QOS : Exports.ASSOCIATIONS),
                intake);
        switch (kind) {
            case ASSOCIATIONS -> associations(rows, keys.contains("parentname"), intake);
            case QOS -> qos(rows, intake);
            case ACCOUNTS -> coordinators(rows, intake);
            case USERS -> defaultAccounts(rows, intake);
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

    private static void associations(List<Row> rows, boolean namesParents, Intake intake) {
        AccountTrees trees = new AccountTrees();
        // With "tree", an account is indented by one more than its parent.
        TreeMap<Integer, String> above = new TreeMap<>();
        boolean isTree =
                rows.stream().anyMatch(row -> row.text("account").equals(Association.ROOT) && indent(row) == 0);
        for (Row row : rows) {
            String parent = row.text("parentname");
            if (!namesParents && isTree && row.text("user").isEmpty()) {
                parent = above.getOrDefault(indent(row) - 1, "");
                above.put(indent(row), row.text("account"));
            }
            trees.add(
                    row.text("cluster"),
                    new Association(
                            row.text("account"),
                            row.text("user"),
                            row.text("partition"),
                            parent,
                            row.value("share", AccountTrees::shares),
                            row.optional("priority", Counts::whole),
                            row.cells().containsKey("qos")
                                    ? Association.qosList(
                                            Stream.of(row.text("qos").split(",")))
                                    : null,
                            row.text("defqos")));
        }
        trees.passOn(intake);
    }

    private static void qos(List<Row> rows, Intake intake) {
        SortedMap<String, Qos> byName = new TreeMap<>();
        rows.forEach(row -> byName.put(
                row.text("name"),
                new Qos(
                        row.value("usagefactor", Counts::factor),
                        requireNonNullElse(row.optional("priority", Counts::whole), 0L))));
        if (!byName.isEmpty()) {
            intake.findings().fact(new ClusterFact.QosList(intake.cluster(""), byName));
        }
    }

    /** A saved listing may be of some users only, and cut their names off. */
    private static void defaultAccounts(List<Row> rows, Intake intake) {
        if (intake.seenAt() == null) {
            intake.findings().note(NOT_STORED);
            return;
        }
        SortedMap<String, String> byUser = new TreeMap<>();
        rows.stream()
                .filter(row -> !row.text("defacct").isEmpty())
                .forEach(row -> byUser.put(row.text("user"), row.text("defacct")));
        intake.findings().fact(new ClusterFact.DefaultAccounts(intake.cluster(""), byUser));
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
