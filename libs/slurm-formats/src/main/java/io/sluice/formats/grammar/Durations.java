package io.sluice.formats.grammar;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lengths of time as Slurm prints and takes them. */
public final class Durations {
    private static final Set<String> NO_LIMIT =
            Set.of("", "UNLIMITED", "INFINITE", "-1", "PARTITION_LIMIT", "INVALID", "NONE", "NOT_SET", "N/A");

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

    /** Reads the controller's time run so far, which is INVALID while a clock's step makes it negative. */
    public static long runSeconds(String text) {
        return text.equals("INVALID") ? 0 : seconds(text);
    }

    /** Reads CPU time, which can have a fraction, as in {@code 22:53.824}. */
    public static long millis(String text) {
        int point = text.indexOf('.');
        if (point < 0) {
            return 1000 * seconds(text);
        }
        return 1000 * seconds(text.substring(0, point)) + digits(text + "00", point + 1, point + 4);
    }

    /** Reads {@code M}, {@code M:S}, {@code H:M:S}, {@code D-H}, {@code D-H:M} and {@code D-H:M:S}, rounded up to minutes; null for no limit. */
    public static @Nullable Long limitSeconds(String text) {
        int colon = text.indexOf(':');
        if (colon < 0 && NO_LIMIT.contains(text.toUpperCase(Locale.ROOT))) {
            return null;
        }
        String omitted = colon != text.lastIndexOf(':')
                ? ""
                : text.indexOf('-') >= 0 ? (colon < 0 ? ":0:0" : ":0") : colon < 0 ? ":0" : "";
        return (seconds(omitted.isEmpty() ? text : text + omitted) + 59) / 60 * 60;
    }

    /** A limit for a job that took this long: half as much again, rounded up to a quarter of an hour. */
    public static long enoughFor(long seconds) {
        return (seconds * 3 / 2 / 900 + 1) * 900;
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
        if (to == from || to - from > 10 || to > text.length()) {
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
