package io.sluice.reports.render;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Document;
import io.sluice.reports.document.Section;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Stream;

/** Each section by its key, as the rows, total and notes that any query answers with. */
final class JsonRenderer {
    private static final ObjectMapper JSON = new ObjectMapper().enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);

    private JsonRenderer() {}

    static void write(Document document, OutputStream out) throws IOException {
        ObjectNode all = JSON.createObjectNode().put("title", document.title()).put("subtitle", document.subtitle());
        document.warnings().forEach(all.putArray("warnings")::add);
        ObjectNode sections = all.putObject("sections");
        for (Section section : document.sections()) {
            ObjectNode part = sections.putObject(section.key());
            ArrayNode rows = part.putArray("rows");
            section.rows().forEach(row -> rows.add(fields(section.columns().stream(), row)));
            if (section.total() != null) {
                part.set(
                        "total",
                        fields(section.columns().stream().filter(column -> !column.isText()), section.total()));
            }
            section.notes().forEach(part.putArray("notes")::add);
        }
        JSON.writerWithDefaultPrettyPrinter().writeValue(out, all);
    }

    private static ObjectNode fields(Stream<Column> columns, ObjectNode row) {
        ObjectNode fields = JSON.createObjectNode();
        columns.filter(column -> row.has(column.key())).forEach(column -> fields.set(column.key(), column.of(row)));
        return fields;
    }
}
