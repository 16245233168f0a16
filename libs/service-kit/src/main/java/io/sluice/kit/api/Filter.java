package io.sluice.kit.api;

import jakarta.ws.rs.QueryParam;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The query parameters that narrow any list or total of runs. */
public class Filter extends Selection {
    private static final Pattern DATE = Pattern.compile("\\d{4}(-\\d\\d){0,2}");

    @Parameter(description = "The first day, in the site's time zone: 2025-03-10, 2025-03 or 2025")
    @QueryParam("from")
    @Nullable
    String from;

    @Parameter(description = "The day after the last")
    @QueryParam("to")
    @Nullable
    String to;

    public boolean hasFrom() {
        return from != null;
    }

    public boolean hasTo() {
        return to != null;
    }

    public LocalDate from() {
        return from == null ? LocalDate.of(1969, 1, 1) : date("from", from);
    }

    public LocalDate to() {
        return end(from(), to == null ? LocalDate.of(9999, 1, 1) : date("to", to));
    }

    /** The end, if it is after the first day. */
    public static LocalDate end(LocalDate first, LocalDate end) {
        if (!end.isAfter(first)) {
            throw Problem.badRequest("'to' is the day after the last, so it must be later than 'from'");
        }
        return end;
    }

    public boolean hasPeriod() {
        return hasFrom() || hasTo();
    }

    public long fromSecond(ZoneId zone) {
        return from().atStartOfDay(zone).toEpochSecond();
    }

    public long toSecond(ZoneId zone) {
        return to().atStartOfDay(zone).toEpochSecond();
    }

    /** Reads a day, a month or a year, as its first day. */
    public static LocalDate date(String parameter, String text) {
        String wrong = "'" + parameter + "' must be a date such as 2025-03-10, a month such as 2025-03, or a year";
        if (!DATE.matcher(text).matches()) {
            throw Problem.badRequest(wrong);
        }
        try {
            return LocalDate.parse((text + "-01-01").substring(0, 10));
        } catch (DateTimeException e) {
            throw Problem.badRequest(wrong);
        }
    }
}
