package io.sluice.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;

/** Copies an export without its last line, which only a whole one has. Throws a {@link Failure} if it was cut off. */
final class ExportStream {
    private static final String CUT_OFF = "the export was cut off; see 'sluice status', and try again";

    private ExportStream() {}

    /** Returns what the last line tells. */
    static JsonNode ofRuns(InputStream in, Writer out) throws IOException {
        String last = copyButLastLine(in, out).replaceFirst("^# ", "");
        if (!last.startsWith("{\"cursor\":") || !last.endsWith("}\n")) {
            throw new Failure(CUT_OFF);
        }
        return Http.JSON.readTree(last);
    }

    static void ofXdmod(InputStream in, Writer out) throws IOException {
        if (!copyButLastLine(in, out).equals("\n")) {
            throw new Failure(CUT_OFF);
        }
    }

    private static String copyButLastLine(InputStream in, Writer out) throws IOException {
        Reader text = new InputStreamReader(in, UTF_8);
        StringBuilder held = new StringBuilder();
        char[] buffer = new char[1 << 16];
        for (int count = read(text, buffer); count >= 0; count = read(text, buffer)) {
            held.append(buffer, 0, count);
            int lastLine = held.lastIndexOf("\n", held.length() - 2) + 1;
            out.append(held, 0, lastLine);
            held.delete(0, lastLine);
            if (out instanceof PrintWriter console && console.checkError()) {
                throw new Failure("the export could not be written to the standard output");
            }
        }
        return held.toString();
    }

    private static int read(Reader text, char[] buffer) {
        try {
            return text.read(buffer);
        } catch (IOException e) {
            throw new Failure(CUT_OFF, e);
        }
    }
}
