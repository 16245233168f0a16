package io.sluice.kit.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.Codec;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Rows in the text format of COPY. */
public final class CopyRows {
    private final StringBuilder text = new StringBuilder(1 << 16);

    CopyRows() {}

    public CopyRows add(String value) {
        int from = 0;
        for (int i = 0; i < value.length(); i++) {
            int special = value.charAt(i) > '\\' ? -1 : "\\\t\n\r".indexOf(value.charAt(i));
            if (special >= 0) {
                text.append(value, from, i).append('\\').append("\\tnr".charAt(special));
                from = i + 1;
            }
        }
        text.append(from == 0 ? value : value.substring(from)).append('\t');
        return this;
    }

    public CopyRows add(long value) {
        text.append(value).append('\t');
        return this;
    }

    public CopyRows add(boolean value) {
        return add(value ? "t" : "f");
    }

    public CopyRows addOrNull(@Nullable Long value) {
        return value == null ? addNull() : add(value);
    }

    /** For a column of bytes that {@link Codec} reads. */
    public CopyRows addEncoded(@Nullable Object value) {
        return value == null ? addNull() : add("\\x" + HexFormat.of().formatHex(Codec.encode(value)));
    }

    public CopyRows addNull() {
        text.append("\\N\t");
        return this;
    }

    void endRow() {
        text.setCharAt(text.length() - 1, '\n');
    }

    byte[] toBytes() {
        return text.toString().getBytes(UTF_8);
    }
}
