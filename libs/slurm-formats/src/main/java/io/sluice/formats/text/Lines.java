package io.sluice.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.formats.FormatException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Splits a stream at line ends, and never holds more than two lines of limited length. */
public final class Lines {
    /** Above the largest job script that Slurm takes by default, which a completion message can hold. */
    public static final int MAX_BYTES = 8 << 20;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private long number;
    private boolean afterReturn;
    private @Nullable Line ahead;

    public Lines(InputStream in) {
        this.in = in;
    }

    /** The stream itself, for a format that is not read by lines. Call nothing else before or after. */
    public InputStream stream() {
        return in;
    }

    /** Null at the end. */
    public @Nullable Line next() throws IOException {
        Line line = peek();
        ahead = null;
        return line;
    }

    /** What {@link #next()} will return. */
    public @Nullable Line peek() throws IOException {
        if (ahead == null) {
            byte[] bytes = read();
            ahead = bytes == null ? null : new Line(++number, new String(bytes, UTF_8), bytes);
        }
        return ahead;
    }

    private byte @Nullable [] read() throws IOException {
        ByteArrayOutputStream begun = null;
        while (position < limit || fill()) {
            if (afterReturn && buffer[position] == '\n') {
                position++;
            }
            afterReturn = false;
            int from = position;
            int to = from;
            while (to < limit && buffer[to] != '\n' && buffer[to] != '\r') {
                to++;
            }
            boolean ends = to < limit;
            afterReturn = ends && buffer[to] == '\r';
            position = ends ? to + 1 : limit;
            if (ends && begun == null) {
                return Arrays.copyOfRange(buffer, from, to);
            }
            begun = begun == null ? new ByteArrayOutputStream() : begun;
            begun.write(buffer, from, to - from);
            if (begun.size() > MAX_BYTES) {
                throw new FormatException("line " + (number + 1) + " is over the limit of " + MAX_BYTES + " bytes");
            }
            if (ends) {
                return begun.toByteArray();
            }
        }
        return begun == null || begun.size() == 0 ? null : begun.toByteArray();
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(0, in.read(buffer));
        return limit > 0;
    }
}
