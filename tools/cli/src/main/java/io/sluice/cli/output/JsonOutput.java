package io.sluice.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.PrintWriter;

/** {@code {"rows": [...], "total": {...}}}, with a row on each line. */
final class JsonOutput implements Output {
    private static final String START = "{\"rows\": [";

    private final PrintWriter out;
    private boolean begun;

    JsonOutput(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void row(JsonNode row) throws IOException {
        out.append(begun ? "," : START).append("\n  ").append(Http.JSON.writeValueAsString(row));
        begun = true;
    }

    @Override
    public void finish(JsonNode total) throws IOException {
        out.append(begun ? "\n" : START)
                .append("], \"total\": ")
                .append(Http.JSON.writeValueAsString(total))
                .append("}\n");
    }
}
