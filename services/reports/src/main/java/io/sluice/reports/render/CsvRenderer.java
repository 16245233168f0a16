package io.sluice.reports.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sluice.contracts.Cells;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Document;
import io.sluice.reports.document.Section;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;

/** One table with the columns of all sections. A row names its section, and whether it is a row, the total or a note. */
final class CsvRenderer {
    private final CsvWriter csv;
    private final List<String> keys;

    private CsvRenderer(CsvWriter csv, List<String> keys) {
        this.csv = csv;
        this.keys = keys;
    }

    static void write(Document document, OutputStream out) throws IOException {
        List<String> keys = document.sections().stream()
                .flatMap(section -> section.columns().stream())
                .map(Column::key)
                .distinct()
                .toList();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out, UTF_8)) {
            new CsvRenderer(csv, keys).write(document);
        }
    }

    private void write(Document document) {
        line("section", "record", keys.stream(), "text");
        words("document", "title", List.of(document.title() + ": " + document.subtitle()));
        words("document", "warning", document.warnings());
        for (Section section : document.sections()) {
            List<String> own = section.columns().stream().map(Column::key).toList();
            section.rows().forEach(row -> line(section.key(), "row", cells(row, own), ""));
            if (section.total() != null) {
                line(section.key(), "total", cells(section.total(), own.subList(1, own.size())), "");
            }
            words(section.key(), "note", section.notes());
        }
    }

    private void words(String section, String record, List<String> texts) {
        texts.forEach(text -> line(section, record, keys.stream().map(key -> ""), Cells.safe(text)));
    }

    private Stream<String> cells(ObjectNode row, List<String> own) {
        return keys.stream()
                .map(key -> own.contains(key) ? row.path(key) : MissingNode.getInstance())
                .map(Cells::safe);
    }

    private void line(String section, String record, Stream<String> cells, String text) {
        csv.writeRecord(Stream.of(Stream.of(section, record), cells, Stream.of(text))
                .flatMap(part -> part)
                .toList());
    }
}
