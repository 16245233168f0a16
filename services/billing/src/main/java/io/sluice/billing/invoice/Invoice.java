package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNull;

import io.sluice.billing.terms.Issuer;
import io.sluice.billing.terms.Payer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An invoice or credit note, without its lines.
 *
 * @param number null, like the dates, until it is issued
 * @param kind invoice or credit-note
 * @param state draft, reviewed, out-of-date or issued
 * @param unpricedRuns those of the period that it lacks; they follow as adjustments once they can be priced
 * @param cancels the number of the one whose lines it takes back; {@code cancelledBy} is the reverse
 */
public record Invoice(
        long id,
        @Nullable String number,
        String kind,
        String state,
        String period,
        @Nullable LocalDate issuedOn,
        @Nullable LocalDate dueOn,
        Issuer issuer,
        Payer payer,
        @Nullable String costCentre,
        @Nullable String grant,
        String currency,
        BigDecimal net,
        List<Vat> vat,
        BigDecimal gross,
        long unpricedRuns,
        @Nullable String cancels,
        @Nullable String cancelledBy) {
    /** The tax on all lines of one rate, rounded once. */
    public record Vat(BigDecimal percent, BigDecimal net, BigDecimal amount) {
        static List<Vat> of(List<InvoiceLine> lines, Currency currency) {
            SortedMap<BigDecimal, BigDecimal> nets = new TreeMap<>();
            lines.forEach(line ->
                    nets.merge(requireNonNull(line.vatPercent()), requireNonNull(line.amount()), BigDecimal::add));
            return nets.entrySet().stream()
                    .map(net -> new Vat(
                            net.getKey(),
                            net.getValue(),
                            net.getValue()
                                    .multiply(net.getKey())
                                    .movePointLeft(2)
                                    .setScale(currency.getDefaultFractionDigits(), RoundingMode.HALF_UP)))
                    .toList();
        }
    }
}
