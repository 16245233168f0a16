package io.sluice.formats.grammar;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moments as sacct prints them, or as a spreadsheet saves them again with the year first. */
public final class Times {
    private static final Pattern OTHER_SPELLING = Pattern.compile(
            "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)[T ](\\d\\d?):(\\d\\d):(\\d\\d)(?:\\.\\d+)? ?(Z|[-+]\\d\\d:?\\d\\d)?");
    private static final Set<String> NO_TIME = Set.of("", "unknown", "none", "n/a", "0");
    private static final String USUAL = "0000-00-00T00:00:00";

    private Times() {}

    /**
     * Seconds since 1970, or null for "Unknown" and "None".
     *
     * @param notBefore picks the later reading of an hour that a clock change repeats, if the earlier is before this
     */
    public static @Nullable Long epochSeconds(String text, ZoneId zone, long notBefore) {
        try {
            if (isUsual(text)) {
                return inZone(
                        LocalDateTime.of(
                                number(text, 0, 4),
                                number(text, 5, 7),
                                number(text, 8, 10),
                                number(text, 11, 13),
                                number(text, 14, 16),
                                number(text, 17, 19)),
                        zone,
                        notBefore);
            }
            if (NO_TIME.contains(text.toLowerCase(Locale.ROOT))) {
                return null;
            }
            if ((text.length() == 9 || text.length() == 10) && text.chars().allMatch(Character::isDigit)) {
                return Long.parseLong(text);
            }
            Matcher other = OTHER_SPELLING.matcher(text);
            if (other.matches()) {
                int[] parts = IntStream.rangeClosed(1, 6)
                        .map(i -> Integer.parseInt(other.group(i)))
                        .toArray();
                return inZone(
                        LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]),
                        other.group(7) == null ? zone : ZoneOffset.of(other.group(7)),
                        notBefore);
            }
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("no such date or time", e);
        }
        throw new IllegalArgumentException("not a time with the year first and seconds, such as 2025-04-07T08:00:00");
    }

    private static long inZone(LocalDateTime local, ZoneId zone, long notBefore) {
        ZonedDateTime time = local.atZone(zone);
        return (time.toEpochSecond() < notBefore ? time.withLaterOffsetAtOverlap() : time).toEpochSecond();
    }

    private static boolean isUsual(String text) {
        if (text.length() != USUAL.length()) {
            return false;
        }
        for (int i = 0; i < USUAL.length(); i++) {
            char c = text.charAt(i);
            if (USUAL.charAt(i) == '0' ? c < '0' || c > '9' : c != USUAL.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
