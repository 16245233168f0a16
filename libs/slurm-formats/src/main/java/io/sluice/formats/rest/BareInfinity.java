package io.sluice.formats.rest;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Makes JSON of the bare word {@code inf}, which some versions of Slurm print for a number. It becomes a string of the same length. No word of JSON starts with an i.
 */
final class BareInfinity extends FilterReader {
    static final String TEXT = "∞";

    private boolean inString;
    private boolean escaped;
    private char previous;
    private String replacement = "";

    BareInfinity(Reader json) {
        super(json);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
            char c = buffer[i];
            if (inString) {
                inString = escaped || c != '"';
                escaped = !escaped && c == '\\';
            } else if (!replacement.isEmpty()) {
                buffer[i] = replacement.charAt(0);
                replacement = replacement.substring(1);
            } else if (c == 'i' && !Character.isLetter(previous)) {
                buffer[i] = '"';
                replacement = TEXT + '"';
            } else {
                inString = c == '"';
                previous = c;
            }
        }
        return count;
    }
}
