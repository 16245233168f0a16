package io.sluice.contracts;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.StringJoiner;

/** Values as the cells of a table. */
public final class Cells {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private Cells() {}

    /** A list has commas, and TRES are name=count. */
    public static String text(JsonNode value) {
        if (value.isContainerNode()) {
            StringJoiner items = new StringJoiner(",");
            if (value.isArray()) {
                value.forEach(item -> items.add(text(item)));
            }
            value.properties().forEach(item -> items.add(item.getKey() + "=" + text(item.getValue())));
            return items.toString();
        }
        return value.isNumber() ? value.decimalValue().toPlainString() : value.asText("");
    }

    /** For CSV. A number stays one, also if it is negative. */
    public static String safe(JsonNode value) {
        return value.isNumber() ? text(value) : safe(text(value));
    }

    /** An apostrophe keeps a spreadsheet from running text as a formula. */
    public static String safe(String text) {
        return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }
}
