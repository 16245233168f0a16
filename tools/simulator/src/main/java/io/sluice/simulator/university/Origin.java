package io.sluice.simulator.university;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;

/** The demo's first start, in seconds since 1970. All of the university's dates follow from it, in UTC. */
public record Origin(long second) {
    public static final long HOUR = 3600;
    public static final long DAY = 24 * HOUR;
    private static final int WHOLE_MONTHS = 6;

    public YearMonth month() {
        return YearMonth.from(Instant.ofEpochSecond(second).atOffset(ZoneOffset.UTC));
    }

    /** The day on which the clusters opened. */
    public LocalDate firstDay() {
        return month().minusMonths(WHOLE_MONTHS).atDay(1);
    }

    public long firstSecond() {
        return firstDay().atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    }
}
