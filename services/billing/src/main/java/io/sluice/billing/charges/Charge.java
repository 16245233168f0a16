package io.sluice.billing.charges;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What runs and storage cost.
 *
 * @param serviceUnits of all that can be priced, rounded once from the exact sum; null if there is time used and none of it can be
 * @param cost the sum of its parts of invoice lines, each rounded once; null too if no price is set for any of it
 * @param unitsWithoutPrice those that {@code cost} lacks, as no price was set on their days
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
        long unpricedSeconds,
        BigDecimal unitsWithoutPrice) {}
