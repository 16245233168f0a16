package io.sluice.pricing;

import io.sluice.contracts.Run;
import io.sluice.site.Site;
import io.sluice.site.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What one run costs.
 *
 * @param hourlyRate in service units, on the day of its start; null if it never started or cannot be priced
 * @param cost rounded once for this run alone; an invoice rounds the sum of a line's runs
 * @param arithmetic how the figures come about, with a sum for each month, rate and price
 */
public record RunCharge(
        @Nullable BigDecimal hourlyRate,
        Rate.@Nullable Basis rateBasis,
        @Nullable BigDecimal serviceUnits,
        @Nullable BigDecimal cost,
        @Nullable String arithmetic) {
    public static RunCharge of(Run run, Prices prices) {
        Optional<Rate> rate = prices.tariff().rate(run);
        List<Prices.Piece> pieces = prices.pieces(run);
        Currency currency = prices.currency();
        Units units = Units.ZERO;
        BigFraction cost = BigFraction.ZERO;
        for (Prices.Piece piece : pieces) {
            Units more = piece.units();
            Site.Price price = piece.item().price();
            units = units == null || more == null ? null : units.plus(more);
            cost = cost == null || more == null || price == null
                    ? null
                    : cost.add(more.exact().multiply(Values.exact(price.perUnit())));
        }
        return new RunCharge(
                rate.map(Rate::shown).orElse(null),
                rate.map(Rate::basis).orElse(null),
                units == null ? null : units.rounded(),
                cost == null || currency == null ? null : Units.money(cost, currency),
                pieces.isEmpty()
                        ? null
                        : pieces.stream()
                                .map(piece -> (pieces.size() == 1
                                                ? ""
                                                : "from " + LocalDate.ofEpochDay(piece.firstDay()) + ": ")
                                        + piece.arithmetic())
                                .collect(Collectors.joining("; ")));
    }
}
