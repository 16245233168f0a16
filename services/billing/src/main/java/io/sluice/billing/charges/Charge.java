package io.sluice.billing.charges;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What runs cost. Each figure is rounded once, from the exact sum.
 *
 * @param serviceUnits of the runs that can be priced; null if there is time used and none of it can be
 * @param cost null too if the site sets no price
 * @param estimatedRuns those for which requested amounts stand in
 * @param unpricedRuns those with no rate card, no known weights and no recorded billing
 * @param unpricedSeconds the time of such runs in the period, whenever they started
 */
public record Charge(
        long runs,
        @Nullable BigDecimal serviceUnits,
        @Nullable BigDecimal cost,
        @Nullable String currency,
        long estimatedRuns,
        long unpricedRuns,
        long unpricedSeconds) {}
