package io.sluice.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.StringJoiner;

/** Writes a report in one format. */
public interface Output {
    void row(JsonNode row) throws IOException;

    void finish(JsonNode total) throws IOException;

    /** A value as one cell: a list with commas, and TRES as name=count. */
    static String cell(JsonNode value) {
        if (value.isContainerNode()) {
            StringJoiner items = new StringJoiner(",");
            if (value.isArray()) {
                value.forEach(item -> items.add(cell(item)));
            }
            value.properties().forEach(item -> items.add(item.getKey() + "=" + cell(item.getValue())));
            return items.toString();
        }
        return value.isNumber() ? value.decimalValue().toPlainString() : value.asText("");
    }

    /** Users' text must not steer the terminal that shows it. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
    }
}
