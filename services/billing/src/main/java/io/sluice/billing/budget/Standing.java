package io.sluice.billing.budget;

import io.sluice.contracts.Days;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a budget stands. Amounts are in its unit.
 *
 * @param unit units, or a currency
 * @param state upcoming, open, exhausted or ended
 * @param used less credits and refunds
 * @param committed what running jobs add if they reach their time limits
 * @param left the amount less what is used
 * @param runsOutOn at the pace of the last 30 days; null if it lasts to its end, or is not open
 * @param unpricedRuns which {@code used} lacks
 */
public record Standing(
        long id,
        String account,
        @Nullable String cluster,
        LocalDate from,
        LocalDate to,
        BigDecimal amount,
        String unit,
        String state,
        BigDecimal used,
        BigDecimal usedPercent,
        BigDecimal committed,
        BigDecimal left,
        @Nullable LocalDate runsOutOn,
        List<Integer> thresholds,
        boolean enforced,
        long unpricedRuns) {
    static final int DAYS_OF_PACE = 30;
    static final String OPEN = "open";
    static final String EXHAUSTED = "exhausted";

    /** What is recent was used from {@link #paceFrom} until now. */
    record Spending(BigDecimal used, BigDecimal recent, BigDecimal committed, long unpricedRuns) {}

    static int paceFrom(Budget budget, int today) {
        return Math.max(budget.fromDay(), today - DAYS_OF_PACE);
    }

    static Standing of(Budget budget, String unit, Spending spending, Days days, long now) {
        int today = days.of(now);
        BigDecimal left = budget.amount().subtract(spending.used());
        String state = today < budget.fromDay()
                ? "upcoming"
                : today >= budget.toDay() ? "ended" : left.signum() > 0 ? OPEN : EXHAUSTED;
        LocalDate runsOutOn = null;
        if (state.equals(OPEN) && spending.recent().signum() > 0) {
            BigDecimal seconds = left.multiply(BigDecimal.valueOf(now - days.startOf(paceFrom(budget, today))))
                    .divide(spending.recent(), 0, RoundingMode.DOWN);
            runsOutOn = seconds.compareTo(BigDecimal.valueOf(days.startOf(budget.toDay()) - now)) < 0
                    ? LocalDate.ofEpochDay(days.of(now + seconds.longValue()))
                    : null;
        }
        BigDecimal percent = budget.amount().signum() == 0
                ? BigDecimal.valueOf(100)
                : spending.used().movePointRight(2).divide(budget.amount(), 1, RoundingMode.DOWN);
        return new Standing(
                budget.id(),
                budget.account(),
                budget.cluster(),
                budget.from(),
                budget.to(),
                budget.amount(),
                unit,
                state,
                spending.used(),
                percent,
                spending.committed(),
                left,
                runsOutOn,
                budget.thresholds(),
                budget.enforced(),
                spending.unpricedRuns());
    }

    /** The highest threshold that is reached, while its dates last; zero if none is. */
    int reached() {
        return thresholds.stream()
                .filter(percent -> (state.equals(OPEN) || state.equals(EXHAUSTED))
                        && usedPercent.compareTo(BigDecimal.valueOf(percent)) >= 0)
                .max(Integer::compare)
                .orElse(0);
    }
}
