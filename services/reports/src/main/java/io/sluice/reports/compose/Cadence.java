package io.sluice.reports.compose;

import java.time.LocalDate;

/** The periods of the calendar. */
public enum Cadence {
    MONTH(1),
    QUARTER(3),
    YEAR(12);

    private final int months;

    Cadence(int months) {
        this.months = months;
    }

    /** The one that holds the day. */
    public Period around(LocalDate day) {
        LocalDate first = LocalDate.of(day.getYear(), (day.getMonthValue() - 1) / months * months + 1, 1);
        return new Period(first, first.plusMonths(months));
    }

    /** As long as one, up to the day. */
    public Period before(LocalDate end) {
        return new Period(end.minusMonths(months), end);
    }
}
