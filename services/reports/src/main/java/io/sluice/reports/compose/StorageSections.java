package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.compose.Answers.Table;
import io.sluice.reports.document.Chart;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Measure;
import io.sluice.reports.document.Section;
import java.util.List;

/** What was stored in a report's period. */
final class StorageSections {
    private static final Column FILESYSTEM = Column.text("filesystem", "File system");
    private static final Column LAST = new Column("lastBytes", "As last listed", Measure.BYTES);
    private static final String UNKNOWN = "Unknown: no listing of storage in this period has any of it.";

    private StorageSections() {}

    static Section ofOwners(Answers answers) {
        Table stored = stored(answers);
        return Section.table(
                        "storage",
                        "Storage",
                        List.of(
                                FILESYSTEM,
                                Column.text("owner", "Owner"),
                                Column.text("kind", "Kind"),
                                Column.text("fileset", "File set").unprinted(),
                                new Column("days", "Days listed", Measure.COUNT),
                                new Column("meanBytes", "Mean", Measure.BYTES),
                                new Column("peakBytes", "Peak", Measure.BYTES),
                                LAST),
                        stored.largestFirst(LAST))
                .printing(Sections.PRINTED_ROWS)
                .noting(
                        stored.rows().isEmpty()
                                ? UNKNOWN
                                : "Over the days on which each owner was listed, for all clusters. An account's storage is that of the group, project or dataset with its name.");
    }

    static Section ofFileSystems(Answers answers) {
        ObjectNode total = stored(answers).total();
        List<ObjectNode> rows = total.path("filesystems")
                .propertyStream()
                .map(one -> Answers.row().put("filesystem", one.getKey()).<ObjectNode>set("lastBytes", one.getValue()))
                .toList();
        return rows.isEmpty()
                ? Section.words("storage", "Storage", List.of(UNKNOWN))
                : Section.table("storage", "Storage", List.of(FILESYSTEM, LAST), rows)
                        .totalled(total)
                        .charting(Chart.Shape.BARS, LAST)
                        .noting(
                                "What the owners held in the period's last listing of each file system, for all clusters.");
    }

    private static Table stored(Answers answers) {
        return answers.of("storage/period", "cluster", "");
    }
}
