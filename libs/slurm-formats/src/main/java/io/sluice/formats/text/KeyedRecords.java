package io.sluice.formats.text;

import io.sluice.formats.FormatException;
import java.io.IOException;
import java.util.function.Predicate;

/** Records of {@link Pairs} that take one line or several. */
public final class KeyedRecords {
    /** Receives a record and the line on which it starts. */
    public interface Handler {
        void accept(long line, String text);
    }

    /** A job's name, which can hold anything, apart from the pairs around it. */
    public record Named(String name, Pairs others) {}

    private KeyedRecords() {}

    /** A record goes on up to the next line that starts one. Lines before the first are passed over. */
    public static void read(Lines lines, Predicate<String> starts, Handler handler) throws IOException {
        for (Line first = lines.next(); first != null; first = lines.next()) {
            if (starts.test(first.text())) {
                StringBuilder text = new StringBuilder(first.text());
                for (Line next = lines.peek(); next != null && !starts.test(next.text()); next = lines.peek()) {
                    if (text.append('\n').append(next.text()).length() > Lines.MAX_BYTES) {
                        throw new FormatException("the record at line " + first.number() + " is over the limit of "
                                + Lines.MAX_BYTES + " bytes");
                    }
                    lines.next();
                }
                handler.accept(first.number(), text.toString());
            }
        }
    }

    /**
     * Throws {@link IllegalArgumentException} unless the name's end is beyond doubt.
     *
     * @param key starts the name
     * @param nextKey follows it
     */
    public static Named cutOutName(String text, String key, String nextKey) {
        int from = text.indexOf(key);
        int to = text.indexOf(nextKey, from + 1);
        if (from < 0 || to < 0) {
            throw new IllegalArgumentException("the record is cut off or lacks" + nextKey.replace("=", ""));
        }
        if (text.indexOf(" SubmitTime=") != text.lastIndexOf(" SubmitTime=")) {
            throw new IllegalArgumentException(
                    "a job's own text looks like Slurm's fields, so it is unclear which are real");
        }
        to = text.lastIndexOf(nextKey, Math.max(to, text.indexOf(" Partition=", to)));
        return new Named(
                text.substring(Math.min(to, from + key.length()), to)
                        .replaceFirst("(\\s+HetJobIdSet=[\\d,-]+)?(\n +)?$", ""),
                new Pairs(text.substring(0, from) + text.substring(to)));
    }

    /** The name in {@code name(id)}. */
    public static String withoutId(String text) {
        return text.replaceFirst("\\(\\d+\\)$", "");
    }
}
