package io.sluice.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Cells;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Aligned columns, then the total. A dash stands for what is unknown or does not apply. */
final class TableOutput implements Output {
    private final PrintWriter out;
    private final List<String> chosen;
    private final List<JsonNode> rows = new ArrayList<>();

    TableOutput(PrintWriter out, List<String> chosen) {
        this.out = out;
        this.chosen = chosen;
    }

    @Override
    public void row(JsonNode row) {
        rows.add(row);
    }

    @Override
    public void finish(JsonNode total) {
        if (rows.isEmpty()) {
            out.println("Nothing found");
            return;
        }
        List<String> columns = chosen.isEmpty()
                ? rows.get(0).properties().stream().map(Map.Entry::getKey).toList()
                : chosen.stream().filter(rows.get(0)::has).toList();
        List<List<String>> lines = new ArrayList<>();
        lines.add(columns.stream().map(TableOutput::heading).toList());
        rows.forEach(row ->
                lines.add(columns.stream().map(column -> text(row.path(column))).toList()));
        boolean totalFits = !total.isEmpty()
                && total.properties().stream().allMatch(figure -> columns.indexOf(figure.getKey()) > 0);
        if (totalFits) {
            lines.add(columns.stream()
                    .map(column ->
                            total.has(column) ? text(total.path(column)) : column.equals(columns.get(0)) ? "total" : "")
                    .toList());
        }
        print(columns, lines);
        if (!totalFits && !total.isEmpty()) {
            out.println(Output.summary(total));
        }
    }

    private void print(List<String> columns, List<List<String>> lines) {
        int[] widths = new int[columns.size()];
        lines.forEach(line ->
                Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length())));
        List<Boolean> numeric = columns.stream()
                .map(column -> rows.stream().anyMatch(row -> row.path(column).isNumber()))
                .toList();
        for (List<String> line : lines) {
            StringJoiner cells = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - line.get(i).length());
                cells.add(numeric.get(i) ? padding + line.get(i) : line.get(i) + padding);
            }
            out.println(cells.toString().stripTrailing());
        }
    }

    private static String heading(String field) {
        return Output.words(field).toUpperCase(Locale.ROOT);
    }

    private static String text(JsonNode value) {
        String text = Output.printable(Cells.text(value));
        return text.isEmpty() ? "-" : text;
    }
}
