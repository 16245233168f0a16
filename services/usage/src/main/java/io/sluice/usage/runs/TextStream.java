package io.sluice.usage.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/** A long answer that stops when its reader has gone. The server's own stream would take the rest and drop it. */
record TextStream(HttpServerResponse response, Content content) implements StreamingOutput {
    interface Content {
        void write(Writer out) throws IOException;
    }

    @Override
    public void write(OutputStream stream) throws IOException {
        OutputStream watched = new FilterOutputStream(stream) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (response.closed()) {
                    throw new IOException("the reader has gone");
                }
                out.write(bytes, offset, length);
            }
        };
        try {
            Writer text = new BufferedWriter(new OutputStreamWriter(watched, UTF_8));
            content.write(text);
            text.flush();
        } catch (IOException | UncheckedIOException e) {
            if (!response.closed()) {
                throw e;
            }
        }
    }
}
