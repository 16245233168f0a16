package io.sluice.formats.grammar;

import static java.util.Objects.requireNonNullElse;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moments as sacct prints them, or as a spreadsheet saves them again. */
public final class Times {
    /** A date with slashes and the year last is not among them, as day and month could be either way round. */
    private static final List<DateTimeFormatter> OTHER_SPELLINGS = Stream.of(
                    "uuuu-M-d", "uuuu/M/d", "uuuu.M.d", "d.M.uuuu", "d MMM uuuu", "d-MMM-uuuu", "MMM d, uuuu")
            .map(Times::spelling)
            .toList();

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
            for (DateTimeFormatter spelling : OTHER_SPELLINGS) {
                ParsePosition position = new ParsePosition(0);
                if (spelling.parseUnresolved(text, position) != null && position.getIndex() == text.length()) {
                    TemporalAccessor time = spelling.parse(text);
                    return inZone(
                            LocalDateTime.from(time),
                            requireNonNullElse(time.query(TemporalQueries.zone()), zone),
                            notBefore);
                }
            }
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("no such date or time", e);
        }
        throw new IllegalArgumentException("not a time with the year first and seconds, such as 2025-04-07T08:00:00");
    }

    /** By how many seconds the second reading of the text is later than this, its first. Zero outside a repeated hour. */
    public static int doubtSeconds(String text, ZoneId zone, long first) {
        ZoneOffsetTransition next = zone.getRules().nextTransition(Instant.ofEpochSecond(first));
        if (next == null || first < next.toEpochSecond() + next.getDuration().toSeconds()) {
            return 0;
        }
        return (int) (requireNonNullElse(epochSeconds(text, zone, Long.MAX_VALUE), first) - first);
    }

    private static DateTimeFormatter spelling(String date) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(date + "['T'][ ]H:mm:ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .appendPattern("[ ][XXX][XX]")
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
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
