package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Measure;
import io.sluice.reports.document.Section;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines of an invoice or a statement. */
final class Lines {
    private Lines() {}

    /** The columns of money follow the units. */
    static Section of(List<ObjectNode> lines, List<Column> money) {
        return Section.table(
                "lines",
                "Lines",
                Columns.join(
                        List.of(
                                new Column("line", "No.", Measure.COUNT),
                                Columns.MONTH,
                                Column.text("description", "Description"),
                                Column.text("kind", "Kind").unprinted(),
                                Column.text("adjustment", "Adjustment").unprinted(),
                                Columns.ACCOUNT.unprinted(),
                                Columns.CLUSTER.unprinted(),
                                Column.text("item", "Item").unprinted(),
                                Columns.RUNS,
                                new Column("serviceUnits", "Service units", Measure.EXACT)),
                        money),
                lines.stream().map(Lines::described).toList());
    }

    /** What a kind of line lacks does not apply to it. Only an amount can be unknown. */
    private static ObjectNode described(ObjectNode line) {
        ObjectNode row = line.deepCopy();
        row.properties()
                .removeIf(field -> field.getValue().isNull() && !field.getKey().equals("amount"));
        String kind = line.path("kind").asText();
        if (!kind.equals("compute") && line.path("runs").asLong() == 0) {
            row.remove("runs");
        }
        String place =
                words(", ", line.path("cluster").asText(""), line.path("item").asText(""));
        return row.put(
                "description",
                words(
                        " · ",
                        line.path("adjustment").asBoolean()
                                ? "Adjustment of " + kind
                                : Character.toUpperCase(kind.charAt(0)) + kind.substring(1),
                        line.path("account").asText(""),
                        place,
                        line.path("description").asText("")));
    }

    private static String words(String between, String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(between));
    }
}
