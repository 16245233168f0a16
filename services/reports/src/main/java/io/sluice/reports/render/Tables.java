package io.sluice.reports.render;

import io.sluice.reports.document.Column;
import io.sluice.reports.document.Section;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a section's rows. Figures get the width that they need, and long names break within the rest. */
final class Tables {
    private static final double POINTS_A_CHARACTER = 4.9;
    private static final double PADDING = 10;
    /** Text of up to so many characters is not broken. */
    private static final int SHORT_TEXT = 12;

    private Tables() {}

    static void draw(Html box, Section section, List<Column> columns) {
        if (section.rows().isEmpty()) {
            return;
        }
        int printed = Math.min(section.rows().size(), section.printedRows());
        int[] decimals = columns.stream().mapToInt(section::decimals).toArray();
        List<List<String>> lines = Stream.concat(
                        section.rows().stream().limit(printed), Stream.ofNullable(section.total()))
                .map(row -> IntStream.range(0, columns.size())
                        .mapToObj(i -> Figures.shown(columns.get(i), decimals[i], row))
                        .toList())
                .toList();
        double[] widths = widths(columns, lines);

        Html table = box.add("table");
        Html head = table.add("thead").add("tr");
        for (int i = 0; i < columns.size(); i++) {
            head.add("th", alignment(columns.get(i)))
                    .style("width: %s", widths[i] - PADDING)
                    .text(columns.get(i).label());
        }
        Html body = table.add("tbody");
        for (int n = 0; n < lines.size(); n++) {
            Html line = body.add("tr", n == printed ? "total" : "");
            for (int i = 0; i < columns.size(); i++) {
                String text = lines.get(n).get(i);
                line.add("td", alignment(columns.get(i)))
                        .text(text.isEmpty() && n < printed && !columns.get(i).isText() ? "–" : text);
            }
        }
        if (printed < section.rows().size()) {
            box.add("p")
                    .text("These are the first " + printed + " of "
                            + section.rows().size() + " rows. The XLSX, CSV and JSON files have them all.");
        }
    }

    private static double[] widths(List<Column> columns, List<List<String>> lines) {
        double[] widths = new double[columns.size()];
        double[] wishes = new double[columns.size()];
        for (int i = 0; i < widths.length; i++) {
            int at = i;
            int longest = Stream.concat(
                            Stream.of(columns.get(i).label().split(" ")),
                            lines.stream().map(line -> line.get(at)))
                    .mapToInt(Charts::width)
                    .max()
                    .orElse(0);
            boolean breaks = columns.get(i).isText() && longest > SHORT_TEXT;
            widths[i] = PADDING + POINTS_A_CHARACTER * (breaks ? SHORT_TEXT : longest + 1);
            wishes[i] = breaks ? Math.min(longest, 60) : 1;
        }
        double spare = Pages.WIDTH - Arrays.stream(widths).sum();
        double wished = Arrays.stream(wishes).sum();
        // Long text takes what it can use, and all columns share the rest.
        double taken = Math.min(spare, POINTS_A_CHARACTER * (wished - widths.length));
        return IntStream.range(0, widths.length)
                .mapToDouble(i -> widths[i] + taken * wishes[i] / wished + (spare - taken) / widths.length)
                .toArray();
    }

    private static String alignment(Column column) {
        return column.isText() ? "" : "number";
    }
}
