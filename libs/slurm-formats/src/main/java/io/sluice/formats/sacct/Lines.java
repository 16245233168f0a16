package io.sluice.formats.sacct;

import io.sluice.formats.FormatException;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Splits text at line ends, and never holds more than one line of limited length. */
final class Lines {
    static final int MAX_LENGTH = 1 << 20;

    private final Reader reader;
    private final char[] buffer = new char[1 << 16];
    private int position;
    private int limit;
    private long number;
    private boolean afterReturn;

    Lines(Reader reader) {
        this.reader = reader;
    }

    /** The number of the line that {@link #next()} last returned, from 1. */
    long number() {
        return number;
    }

    /** The next line without its ending, or null at the end. */
    @Nullable
    String next() throws IOException {
        StringBuilder begun = null;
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
            if (to < limit) {
                afterReturn = buffer[to] == '\r';
                position = to + 1;
                number++;
                return begun == null
                        ? new String(buffer, from, to - from)
                        : begun.append(buffer, from, to - from).toString();
            }
            position = limit;
            begun = (begun == null ? new StringBuilder() : begun).append(buffer, from, to - from);
            if (begun.length() > MAX_LENGTH) {
                throw new FormatException(
                        "line " + (number + 1) + " is over the limit of " + MAX_LENGTH + " characters");
            }
        }
        if (begun == null || begun.isEmpty()) {
            return null;
        }
        number++;
        return begun.toString();
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(0, reader.read(buffer));
        return limit > 0;
    }
}
