package io.sluice.reports.compose;

import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The days from one to before another. */
public record Period(LocalDate from, LocalDate to) {
    private static final int MAX_YEARS = 30;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);

    public Period {
        Filter.end(from, to);
        if (to.isAfter(from.plusYears(MAX_YEARS))) {
            throw Problem.badRequest("a report covers at most " + MAX_YEARS + " years");
        }
    }

    /** With neither end it is the last one of the cadence, with only a first day it includes today, and with only an end it is one cadence long. */
    public static Period asked(@Nullable String from, @Nullable String to, Cadence usual, LocalDate today) {
        if (from == null) {
            return usual.before(to == null ? usual.around(today).from() : Filter.date("to", to));
        }
        LocalDate first = Filter.date("from", from);
        if (first.isAfter(today)) {
            throw Problem.badRequest("'from' lies in the future");
        }
        return new Period(first, to == null ? today.plusDays(1) : Filter.date("to", to));
    }

    static Period of(YearMonth month) {
        return new Period(month.atDay(1), month.plusMonths(1).atDay(1));
    }

    List<YearMonth> months() {
        return Stream.iterate(YearMonth.from(from), month -> month.atDay(1).isBefore(to), month -> month.plusMonths(1))
                .toList();
    }

    /** Those that lie in the month, and before a moment. */
    long seconds(YearMonth month, ZoneId zone, Instant until) {
        Period whole = of(month);
        long first =
                Collections.max(List.of(from, whole.from)).atStartOfDay(zone).toEpochSecond();
        long end = Collections.min(List.of(to, whole.to)).atStartOfDay(zone).toEpochSecond();
        return Math.max(0, Math.min(end, until.getEpochSecond()) - first);
    }

    /** As people say it: 2025, March 2025, January 2025 to March 2025, or two days. */
    public String words() {
        if (from.getDayOfYear() == 1 && to.equals(from.plusYears(1))) {
            return Integer.toString(from.getYear());
        }
        DateTimeFormatter format = from.getDayOfMonth() == 1 && to.getDayOfMonth() == 1 ? MONTH : DAY;
        return Stream.of(from, to.minusDays(1)).map(format::format).distinct().collect(Collectors.joining(" to "));
    }
}
