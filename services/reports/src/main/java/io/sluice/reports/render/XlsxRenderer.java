package io.sluice.reports.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Document;
import io.sluice.reports.document.Section;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A sheet for each table, after one with all else. Figures are numbers, and no cell is a formula. */
final class XlsxRenderer {
    private static final String HEADING_FILL = "E4EBF3";
    private static final int MAX_WIDTH = 50;

    private final Worksheet sheet;
    private final Map<Integer, Integer> widths = new HashMap<>();
    private int line;

    private XlsxRenderer(Worksheet sheet) {
        this.sheet = sheet;
        sheet.setFitToPage(true);
        sheet.fitToHeight((short) 0);
    }

    static void write(Document document, OutputStream out) throws IOException {
        try (Workbook book = new Workbook(out, "Sluice", null)) {
            XlsxRenderer first = new XlsxRenderer(book.newWorksheet("Summary"));
            first.heading(document.title() + ": " + document.subtitle());
            document.warnings().forEach(first::heading);
            for (Section section : document.sections()) {
                if (section.layout() == Section.Layout.TABLE && !section.rows().isEmpty()) {
                    XlsxRenderer own = new XlsxRenderer(book.newWorksheet(section.title()));
                    own.sheet.freezePane(0, 1);
                    own.table(section);
                    own.line++;
                    document.warnings().forEach(own::heading);
                    section.notes().forEach(own::words);
                } else {
                    first.summarise(section);
                }
            }
        }
    }

    private void summarise(Section section) {
        line++;
        heading(section.title());
        if (section.layout() == Section.Layout.LIST || section.layout() == Section.Layout.FIGURES) {
            for (Column column : section.columns()) {
                text(0, label(column));
                cell(1, column, section.decimals(column), section.rows().get(0));
                sheet.style(line++, 1).horizontalAlignment("left").set();
            }
        } else if (!section.rows().isEmpty()) {
            table(section);
        }
        section.notes().forEach(this::words);
    }

    private void table(Section section) {
        List<Column> columns = section.columns();
        int[] decimals = columns.stream().mapToInt(section::decimals).toArray();
        for (int i = 0; i < columns.size(); i++) {
            text(i, label(columns.get(i)));
            sheet.style(line, i)
                    .bold()
                    .fillColor(HEADING_FILL)
                    .horizontalAlignment(columns.get(i).isText() ? "left" : "right")
                    .set();
        }
        line++;
        for (ObjectNode row : section.rowsAndTotal()) {
            for (int i = 0; i < columns.size(); i++) {
                cell(i, columns.get(i), decimals[i], row);
            }
            line++;
        }
        if (section.total() != null) {
            sheet.range(line - 1, 0, line - 1, columns.size() - 1)
                    .style()
                    .bold()
                    .set();
        }
    }

    private void cell(int at, Column column, int decimals, ObjectNode row) {
        JsonNode value = column.of(row);
        if (value.isNumber()) {
            sheet.value(line, at, value.decimalValue());
            sheet.style(line, at)
                    .format(decimals == 0 ? "#,##0" : "#,##0." + "0".repeat(decimals))
                    .set();
            widen(at, Figures.number(value.decimalValue(), decimals));
        } else if (!value.isMissingNode()) {
            text(at, Figures.shown(column, decimals, row));
            sheet.style(line, at)
                    .horizontalAlignment(column.isText() ? "left" : "right")
                    .wrapText(value.asText().contains("\n"))
                    .set();
        }
    }

    private void text(int at, String text) {
        sheet.value(line, at, Figures.printable(text));
        widen(at, text);
    }

    private void widen(int at, String text) {
        sheet.width(at, widths.merge(at, Math.min(MAX_WIDTH, text.length() + 3), Math::max));
    }

    private void heading(String text) {
        sheet.style(line, 0).bold().set();
        words(text);
    }

    private void words(String text) {
        sheet.value(line++, 0, Figures.printable(text));
    }

    private static String label(Column column) {
        return column.label()
                + switch (column.measure()) {
                    case PERCENT -> " (%)";
                    case SECONDS -> " (s)";
                    case BYTES -> " (bytes)";
                    case TEXT, COUNT, QUANTITY, EXACT -> "";
                };
    }
}
