package io.sluice.kit.api;

import io.sluice.site.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ValueRange;
import java.util.Locale;
import java.util.stream.LongStream;

/** Points in time as people give them. */
public final class Moments {
    private static final DateTimeFormatter LOCAL_OR_NOT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .optionalStart()
            .appendOffsetId()
            .toFormatter(Locale.ROOT);

    private Moments() {}

    /** Reads the start of a day, month or year, or a time that is in the zone unless it has an offset. */
    public static long parse(String parameter, String text, ZoneId zone) {
        if (!text.contains(":")) {
            return Filter.date(parameter, text).atStartOfDay(zone).toEpochSecond();
        }
        try {
            ZonedDateTime time =
                    ZonedDateTime.parse(text.replaceFirst("(?<=^.{10}) ", "T"), LOCAL_OR_NOT.withZone(zone));
            ValueRange.of(0, 9999).checkValidValue(time.getYear(), ChronoField.YEAR);
            return time.toEpochSecond();
        } catch (DateTimeException e) {
            throw Problem.badRequest("'" + parameter + "' must be a time such as 2025-03-10T14:30, or a date");
        }
    }

    public static long past(String parameter, String text, ZoneId zone) {
        long moment = parse(parameter, text, zone);
        if (moment > Instant.now().getEpochSecond()) {
            throw Problem.badRequest("'" + parameter + "'  lies in the future");
        }
        return moment;
    }

    /** Also reads a duration from now, such as 7d. */
    public static long ahead(String parameter, String text, ZoneId zone) {
        return text.matches("(?i).*[smhd]")
                ? Instant.now()
                        .plus(Problem.ifWrong(() -> Values.duration("'" + parameter + "'", text)))
                        .getEpochSecond()
                : parse(parameter, text, zone);
    }

    /** So many even steps from one moment to another, with both ends. Steps of less than a second are left out. */
    public static long[] between(long first, long last, int steps) {
        return LongStream.rangeClosed(0, steps)
                .map(step -> first + (last - first) * step / steps)
                .distinct()
                .toArray();
    }
}
