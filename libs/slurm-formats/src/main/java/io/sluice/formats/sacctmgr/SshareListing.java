package io.sluice.formats.sacctmgr;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.SlurmShare;
import io.sluice.formats.Exports;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.Lines;
import io.sluice.formats.text.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What sshare prints, with any delimiter or of fixed width. It tells no time, so it counts as of now. */
public final class SshareListing implements TextFormat {
    private static final Set<String> NEEDED = Set.of("account", "user", "rawusage");

    @Override
    public String name() {
        return "sshare";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return Header.isAmong(head, SshareListing::known);
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        Table.Layout layout = new Table.Layout(
                SshareListing::keys, Set.of("account", "user", "partition", "rawusage"), false, Exports.SHARES);
        Map<List<String>, List<SlurmShare>> byAssociation =
                Table.rows(lines, Header.find(lines, SshareListing::known), layout, intake).stream()
                        .map(row -> new SlurmShare(
                                row.text("account"),
                                row.text("user"),
                                row.text("partition"),
                                row.optional("normshares", SshareListing::real),
                                row.value("rawusage", SshareListing::usage),
                                row.optional("levelfs", SshareListing::real),
                                row.optional("fairshare", SshareListing::real)))
                        .collect(Collectors.groupingBy(
                                row -> List.of(row.account(), row.user(), row.partition()),
                                LinkedHashMap::new,
                                Collectors.toList()));
        if (byAssociation.values().removeIf(rows -> rows.size() > 1)) {
            intake.findings()
                    .note(
                            "users who are listed twice in an account are left out; to tell their partitions apart export: "
                                    + Exports.SHARES);
        }
        if (!byAssociation.isEmpty()) {
            intake.findings()
                    .fact(new ClusterFact.Shares(
                            intake.cluster(""),
                            intake.moment(),
                            byAssociation.values().stream()
                                    .map(rows -> rows.get(0))
                                    .toList()));
        }
    }

    private static long usage(String text) {
        if (!text.matches("\\d{1,18}(\\.0)?")) {
            throw new IllegalArgumentException("not a whole number");
        }
        return new BigDecimal(text).longValueExact();
    }

    private static double real(String text) {
        return text.equalsIgnoreCase("inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(text.replace(',', '.'));
    }

    private static int known(List<String> headings) {
        return keys(headings).containsAll(NEEDED) ? headings.size() : 0;
    }

    private static List<String> keys(List<String> headings) {
        return headings.stream().map(Header::key).toList();
    }
}
