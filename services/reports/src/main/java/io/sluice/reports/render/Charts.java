package io.sluice.reports.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.document.Chart;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Measure;
import io.sluice.reports.document.Section;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws charts as boxes and text, so they are sharp at any size. An unknown figure gets a question mark, never a bar of zero. */
final class Charts {
    private static final double GAP = 24;
    private static final double HEIGHT = 92;
    private static final double AXIS = 30;
    private static final double LINE = 11;
    private static final double POINTS_A_CHARACTER = 3.9;
    private static final int MAX_BARS = 10;
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM", Locale.ENGLISH);

    private Charts() {}

    /** Side by side. */
    static void draw(Html box, Section section) {
        List<Chart> charts = section.charts();
        if (charts.isEmpty()) {
            return;
        }
        double width = (Pages.WIDTH + GAP) / charts.size() - GAP;
        Html all = box.add("div", "charts");
        double height = 0;
        for (int i = 0; i < charts.size(); i++) {
            Chart chart = charts.get(i);
            Html own = all.add("div", "chart series" + i % 2).style("left: %s; width: %s", i * (width + GAP), width);
            own.add("div", "caption")
                    .text(chart.column().label() + (chart.column().measure() == Measure.PERCENT ? " (%)" : ""));
            height = Math.max(
                    height,
                    switch (chart.shape()) {
                        case COLUMNS -> columns(own, section, chart.column(), width);
                        case BARS -> bars(own, section, chart.column(), width);
                    });
        }
        all.style("height: %s", height);
    }

    /** About how many Latin letters wide it is. */
    static int width(String text) {
        return text.codePoints().map(letter -> letter >= 0x2E80 ? 2 : 1).sum();
    }

    static String clip(String text, int width) {
        String kept = text;
        while (width(kept) > width) {
            kept = kept.substring(0, kept.offsetByCodePoints(kept.length(), -1));
        }
        return kept.equals(text) ? text : kept + "…";
    }

    /** Returns its height. */
    private static double columns(Html chart, Section section, Column column, double width) {
        List<ObjectNode> rows = section.rows();
        double most = most(rows, column);
        BigDecimal step = step(most);
        int steps = (int) Math.ceil(most / step.doubleValue());
        double base = 2 * LINE + HEIGHT;
        for (int i = 0; i <= steps; i++) {
            double y = base - HEIGHT * i / steps;
            chart.add("div", "grid").style("left: %s; top: %s; width: %s", AXIS, y, width - AXIS);
            chart.add("div", "tick right")
                    .style("left: 0; top: %s; width: %s", y - LINE / 2, AXIS - 3)
                    .text(brief(step.multiply(BigDecimal.valueOf(i))));
        }
        double slot = (width - AXIS) / rows.size();
        List<String> names = rows.stream()
                .map(row -> row.has("month") && rows.size() <= 12
                        ? MONTH.format(YearMonth.parse(name(section, row)))
                        : name(section, row))
                .toList();
        double room = POINTS_A_CHARACTER
                * (names.stream().mapToInt(Charts::width).max().orElse(0) + 1);
        int every = (int) Math.ceil(room / slot);
        for (int i = 0; i < rows.size(); i++) {
            JsonNode value = column.of(rows.get(i));
            double middle = AXIS + (i + 0.5) * slot;
            double thickness = Math.min(0.7 * slot, 36);
            double height = HEIGHT * value.asDouble() / (steps * step.doubleValue());
            if (value.isNull()) {
                chart.add("div", "tick centre")
                        .style("left: %s; top: %s; width: %s", middle - slot / 2, base - LINE, slot)
                        .text("?");
            } else if (height > 0) {
                chart.add("div", "bar")
                        .style(
                                "left: %s; top: %s; width: %s; height: %s",
                                middle - thickness / 2, base - height, thickness, height);
            }
            if (i % every == 0) {
                chart.add("div", "tick centre")
                        .style("left: %s; top: %s; width: %s", middle - room / 2, base + 2, room)
                        .text(names.get(i));
            }
        }
        return base + 2 * LINE;
    }

    /** The largest rows, in the table's order. Returns its height. */
    private static double bars(Html chart, Section section, Column column, double width) {
        List<ObjectNode> largest = section.rows().stream()
                .filter(row -> column.of(row).asDouble() > 0)
                .sorted(Comparator.comparingDouble(row -> -column.of(row).asDouble()))
                .limit(MAX_BARS)
                .toList();
        List<ObjectNode> rows =
                section.rows().stream().filter(largest::contains).toList();
        List<String> names = rows.stream()
                .map(row -> clip(name(section, row), (int) (0.3 * width / POINTS_A_CHARACTER)))
                .toList();
        double left = 4
                + POINTS_A_CHARACTER
                        * (names.stream().mapToInt(Charts::width).max().orElse(0) + 2);
        double pointsEach = (width - left - 52) / most(rows, column);
        double y = 1.5 * LINE;
        for (int i = 0; i < rows.size(); i++, y += LINE + 1) {
            double length = Math.max(0.3, pointsEach * column.of(rows.get(i)).asDouble());
            chart.add("div", "tick right")
                    .style("left: 0; top: %s; width: %s", y, left - 4)
                    .text(names.get(i));
            chart.add("div", "bar").style("left: %s; top: %s; width: %s; height: %s", left, y + 1.5, length, LINE - 3);
            chart.add("div", "tick")
                    .style("left: %s; top: %s", left + length + 3, y)
                    .text(Figures.shown(column, section.decimals(column), rows.get(i)));
        }
        return y + LINE;
    }

    /** A row's leading texts. */
    private static String name(Section section, ObjectNode row) {
        return section.columns().stream()
                .takeWhile(Column::isText)
                .filter(Column::printed)
                .map(column -> Figures.shown(column, 0, row))
                .collect(Collectors.joining(" "));
    }

    /** What the chart must reach: for a percentage at least the whole. */
    private static double most(List<ObjectNode> rows, Column column) {
        return rows.stream()
                .mapToDouble(row -> column.of(row).asDouble())
                .reduce(column.measure() == Measure.PERCENT ? 100 : 0, Math::max);
    }

    /** 1, 2 or 5 times a power of ten, of which at most five reach the figure. */
    private static BigDecimal step(double most) {
        int power = (int) Math.floor(Math.log10(most / 5));
        return IntStream.of(1, 2, 5, 10, 20)
                .mapToObj(times -> BigDecimal.valueOf(times).scaleByPowerOfTen(power))
                .filter(step -> 5 * step.doubleValue() >= most)
                .findFirst()
                .orElseThrow();
    }

    private static String brief(BigDecimal figure) {
        int thousands = figure.signum() == 0 ? 0 : Math.clamp((figure.precision() - figure.scale() - 1) / 3, 0, 3);
        return figure.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString()
                + List.of("", "k", "M", "G").get(thousands);
    }
}
