package io.sluice.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.io.PrintWriter;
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
            String text = Output.printable(Output.cell(field.getValue()));
            if (!text.isEmpty() && !field.getValue().equals(BooleanNode.FALSE)) {
                out.printf("%-20s%s%n", Output.words(field.getKey()), text);
            }
        }
    }

    @Override
    public void finish(JsonNode total) {}
}
