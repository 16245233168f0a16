package io.sluice.billing.charges;

import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.kit.ledger.Entries;
import io.sluice.kit.ledger.Line;
import io.sluice.pricing.Rate;
import io.sluice.pricing.Tariff;
import io.sluice.pricing.Units;
import io.sluice.site.Site;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** How runs become a ledger's whole numbers, and those a {@link Charge}. */
record Pricing(Days days, Tariff tariff, BigInteger denominator) {
    static final List<String> MEASURES =
            List.of("runs", "scaled_unit_seconds", "estimated_runs", "unpriced_runs", "unpriced_seconds");

    private static final int RUNS = 0;
    private static final int SCALED_UNIT_SECONDS = 1;
    private static final int ESTIMATED_RUNS = 2;
    private static final int UNPRICED_RUNS = 3;
    private static final int UNPRICED_SECONDS = 4;

    Pricing(Days days, Tariff tariff) {
        this(days, tariff, tariff.commonDenominator());
    }

    /** What a run contributes. The result remembers rates, so use it for one batch. */
    BiConsumer<Run, Entries> contribution() {
        IdentityHashMap<Rate, BigDecimal> scaledRates = new IdentityHashMap<>();
        return (run, entries) -> {
            Line line = Line.of(run);
            int firstDay = days.of(run);
            entries.add(line, firstDay, RUNS, 1);
            entries.add(line, firstDay, ESTIMATED_RUNS, run.estimated() ? 1 : 0);
            Rate rate = tariff.rate(run).orElse(null);
            if (rate != null) {
                BigDecimal scaled = scaledRates.computeIfAbsent(rate, this::scale);
                days.split(
                        run,
                        (day, seconds) -> entries.add(
                                line, day, SCALED_UNIT_SECONDS, scaled.multiply(BigDecimal.valueOf(seconds))));
            } else if (run.activeSeconds() > 0) {
                entries.add(line, firstDay, UNPRICED_RUNS, 1);
                days.split(run, (day, seconds) -> entries.add(line, day, UNPRICED_SECONDS, seconds));
            }
        };
    }

    Charge charge(List<BigDecimal> sums, Site.@Nullable Price price) {
        BigDecimal scaled = sums.get(SCALED_UNIT_SECONDS);
        boolean unknown = scaled.signum() == 0 && sums.get(UNPRICED_SECONDS).signum() > 0;
        Units units = Units.ofScaledSeconds(scaled, denominator);
        return new Charge(
                sums.get(RUNS).longValueExact(),
                unknown ? null : units.rounded(),
                unknown ? null : units.cost(price),
                price == null ? null : price.currency().getCurrencyCode(),
                sums.get(ESTIMATED_RUNS).longValueExact(),
                sums.get(UNPRICED_RUNS).longValueExact(),
                sums.get(UNPRICED_SECONDS).longValueExact());
    }

    private BigDecimal scale(Rate rate) {
        return Units.scaled(rate.perHour(), denominator);
    }
}
