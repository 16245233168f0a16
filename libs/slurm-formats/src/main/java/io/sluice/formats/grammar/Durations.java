package io.sluice.formats.grammar;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lengths of time as Slurm prints them. */
public final class Durations {
    private static final Set<String> NO_LIMIT = Set.of("", "UNLIMITED", "INFINITE", "PARTITION_LIMIT", "INVALID");

    private Durations() {}

    /** Reads {@code [D-]HH:MM:SS} and {@code MM:SS}. */
    public static long seconds(String text) {
        int dash = text.indexOf('-');
        long days = dash < 0 ? 0 : digits(text, 0, dash);
        long seconds = 0;
        int parts = 0;
        for (int from = dash + 1; from <= text.length(); parts++) {
            int colon = text.indexOf(':', from);
            int to = colon < 0 ? text.length() : colon;
            long part = digits(text, from, to);
            if (parts > 0 && part >= 60) {
                throw wrong();
            }
            seconds = seconds * 60 + part;
            from = to + 1;
        }
        if (parts != 3 && (parts != 2 || dash >= 0)) {
            throw wrong();
        }
        return days * 86_400 + seconds;
    }

    /** A time limit, where a bare number is minutes; null if there is none. */
    public static @Nullable Long limitSeconds(String text) {
        if (text.indexOf(':') >= 0) {
            return seconds(text);
        }
        return NO_LIMIT.contains(text.toUpperCase(Locale.ROOT)) ? null : 60 * digits(text, 0, text.length());
    }

    /** As {@code [D-]HH:MM:SS}. */
    public static String text(long seconds) {
        StringBuilder text = new StringBuilder(seconds < 86_400 ? "" : seconds / 86_400 + "-");
        for (long part : new long[] {seconds / 3600 % 24, seconds / 60 % 60, seconds % 60}) {
            text.append(part / 10).append(part % 10).append(':');
        }
        return text.substring(0, text.length() - 1);
    }

    private static long digits(String text, int from, int to) {
        if (to == from || to - from > 10) {
            throw wrong();
        }
        try {
            return Long.parseUnsignedLong(text, from, to, 10);
        } catch (NumberFormatException e) {
            throw wrong();
        }
    }

    private static IllegalArgumentException wrong() {
        return new IllegalArgumentException("not a duration such as 1-02:30:00");
    }
}
