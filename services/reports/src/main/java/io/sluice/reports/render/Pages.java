package io.sluice.reports.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.contracts.Labels;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Document;
import io.sluice.reports.document.Section;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Lays a document out for print. */
final class Pages {
    /** Of A4 within its margins, in points. */
    static final double WIDTH = 493;

    private static final int FIGURES_A_LINE = 3;
    private static final int MAX_FOOTER = 90;
    /** A table with more rows may go over a page's end. */
    private static final int ROWS_KEPT_TOGETHER = 16;

    private static final String STYLE = style();

    private Pages() {}

    static Html of(Document document) {
        Html root = Html.root().with("lang", "en");
        String name = document.title() + ": " + document.subtitle();
        Html head = root.add("head");
        head.add("title").text(name);
        head.add("style").text(STYLE);
        Html body = root.add("body");
        body.add("div", "footer").text(Charts.clip(name, MAX_FOOTER));
        body.add("div", "stamp").text(document.stamp());
        body.add("h1").text(document.title());
        body.add("div", "subtitle").text(document.subtitle());
        document.warnings().forEach(warning -> body.add("div", "warning").text(warning));
        for (Section section : document.sections()) {
            String look = section.rows().isEmpty() ? "words" : Labels.of(section.layout());
            add(body.add("div", look + (isShort(section) ? " together" : "")), section);
        }
        return root;
    }

    private static boolean isShort(Section section) {
        return Math.min(section.rows().size(), section.printedRows()) <= ROWS_KEPT_TOGETHER;
    }

    private static void add(Html box, Section section) {
        List<Column> columns =
                section.columns().stream().filter(Column::printed).toList();
        switch (section.layout()) {
            case TABLE -> {
                Html top = box.add("div", isShort(section) ? "" : "opening");
                top.add("h2").text(section.title());
                Charts.draw(top, section);
                Tables.draw(box, section, columns);
            }
            case LIST -> list(box.add("table"), section, columns);
            case FIGURES -> figures(box.add("table"), section, columns);
            case ADDRESSES -> addresses(box.add("table").add("tr"), section, columns);
            case SUMS -> sums(box.add("table"), section, columns);
        }
        section.notes().forEach(note -> box.add("p").text(note));
    }

    private static void list(Html table, Section section, List<Column> columns) {
        for (Column column : columns) {
            Html line = table.add("tr");
            line.add("td", "label").text(column.label());
            line.add("td")
                    .text(Figures.shown(
                            column, section.decimals(column), section.rows().get(0)));
        }
    }

    private static void figures(Html table, Section section, List<Column> columns) {
        for (int first = 0; first < columns.size(); first += FIGURES_A_LINE) {
            Html line = table.add("tr");
            for (Column column : columns.subList(first, Math.min(first + FIGURES_A_LINE, columns.size()))) {
                Html cell = line.add("td");
                cell.add("div", "label").text(column.label());
                cell.add("div", "figure")
                        .text(Figures.shown(
                                column, section.decimals(column), section.rows().get(0)));
            }
        }
    }

    private static void addresses(Html line, Section section, List<Column> columns) {
        for (ObjectNode row : section.rows()) {
            Html cell = line.add("td");
            cell.add("div", "label").text(columns.get(0).of(row).asText());
            cell.add("div", "name")
                    .with("dir", "auto")
                    .text(columns.get(1).of(row).asText());
            columns.get(2)
                    .of(row)
                    .asText()
                    .lines()
                    .forEach(text -> cell.add("div").with("dir", "auto").text(text));
            columns.stream()
                    .skip(3)
                    .filter(column -> row.has(column.key()))
                    .forEach(column -> cell.add("div")
                            .text(column.label() + ": " + column.of(row).asText()));
        }
    }

    private static void sums(Html table, Section section, List<Column> columns) {
        Column amount = columns.getLast();
        for (int i = 0; i < section.rows().size(); i++) {
            ObjectNode row = section.rows().get(i);
            Html line = table.add("tr", i == section.rows().size() - 1 ? "total" : "");
            line.add("td", "item").text(columns.get(0).of(row).asText());
            line.add("td", "number").text(Figures.shown(amount, section.decimals(amount), row));
        }
    }

    private static String style() {
        try (InputStream in = requireNonNull(Pages.class.getResourceAsStream("print.css"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
