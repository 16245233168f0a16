package io.sluice.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import io.sluice.contracts.Cells;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;

/** Each row as a block with a line for each field that has a value. */
public final class DetailOutput implements Output {
    private final PrintWriter out;
    private boolean isFirst = true;

    public DetailOutput(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void row(JsonNode row) {
        if (!isFirst) {
            out.println();
        }
        isFirst = false;
        for (Map.Entry<String, JsonNode> field : row.properties()) {
            JsonNode value = field.getValue();
            String name = Output.words(field.getKey());
            // Each item of a list gets a line.
            for (JsonNode item : value.isArray() ? value : List.of(value)) {
                String text =
                        Output.printable(value.isArray() && item.isObject() ? Output.summary(item) : Cells.text(item));
                if (!text.isEmpty() && !item.equals(BooleanNode.FALSE)) {
                    out.printf("%-21s%s%n", name, text);
                    name = "";
                }
            }
        }
    }

    @Override
    public void finish(JsonNode total) {}
}
