package io.sluice.billing.terms;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sluice.billing.charges.Charge;
import io.sluice.billing.charges.ChargeLedger;
import io.sluice.billing.charges.Charges;
import io.sluice.billing.charges.Pricing;
import io.sluice.billing.charges.StoredBytes;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.Terms;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.pricing.Prices;
import io.sluice.site.RateCard;
import io.sluice.site.RateCardFile;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prices past runs and storage by another card, with the code that fills the ledger. */
@Singleton
public class Preview {
    /**
     * One account's own charges, on all clusters.
     *
     * @param changePercent in percent of the cost or, with no price, of the units
     * @param unpricedRuns by the new card
     */
    public record Comparison(
            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String account,

            @Nullable BigDecimal serviceUnits,
            @Nullable BigDecimal newServiceUnits,
            @Nullable BigDecimal cost,
            @Nullable BigDecimal newCost,
            @Nullable BigDecimal difference,
            @Nullable BigDecimal changePercent,
            long unpricedRuns) {
        static Comparison of(@Nullable String account, Charge was, Charge would) {
            BigDecimal difference = was.cost() == null || would.cost() == null
                    ? null
                    : would.cost().subtract(was.cost());
            BigDecimal base = difference == null ? was.serviceUnits() : was.cost();
            BigDecimal other = difference == null ? would.serviceUnits() : would.cost();
            return new Comparison(
                    account,
                    was.serviceUnits(),
                    would.serviceUnits(),
                    was.cost(),
                    would.cost(),
                    difference,
                    base == null || other == null || base.signum() == 0
                            ? null
                            : other.subtract(base).movePointRight(2).divide(base, 1, RoundingMode.HALF_UP),
                    would.unpricedRuns());
        }
    }

    private final ChargeLedger ledger;
    private final StoredBytes stored;
    private final Tariffs tariffs;
    private final RunExportClient export;

    Preview(ChargeLedger ledger, StoredBytes stored, Tariffs tariffs, RunExportClient export) {
        this.ledger = ledger;
        this.stored = stored;
        this.tariffs = tariffs;
        this.export = export;
    }

    Report<Comparison, Comparison> of(RateCard card, int fromDay, int toDay) {
        Terms terms = tariffs.terms();
        Prices prices = tariffs.prices(new Terms(
                new TreeMap<>(Map.of(fromDay, RateCardFile.write(card))),
                terms.fixed(),
                terms.accounts(),
                terms.invoiceFrom()));
        Pricing pricing = new Pricing(prices.tariff());
        stored.refresh(prices.cards(), tariffs.today());
        Map<Prices.Item, Ledger.Sum> byItem = new HashMap<>();
        export.readHeld(tariffs.days().startOf(fromDay), tariffs.days().startOf(toDay), runs -> {
            for (Ledger.Sum sum : pricing.sums(
                    runs.stream().map(run -> new RunChanges.Change(null, run)).toList())) {
                if (sum.period() >= fromDay && sum.period() < toDay) {
                    byItem.merge(
                            prices.item(
                                    sum.line().cluster(),
                                    sum.line().account(),
                                    sum.line().partition(),
                                    sum.period()),
                            sum,
                            Ledger.Sum::plus);
                }
            }
        });
        return ledger.read(charges -> {
            List<Ledger.Sum> was = charges.sums(Charges.during(fromDay, toDay), Set.of());
            List<Ledger.Sum> would = Stream.concat(
                            byItem.values().stream(),
                            charges.storage(prices.cards(), Charges.during(fromDay, toDay)).stream())
                    .toList();
            Map<String, List<Ledger.Sum>> before = byAccount(was);
            Map<String, List<Ledger.Sum>> after = byAccount(would);
            return new Report<>(
                    Stream.concat(before.keySet().stream(), after.keySet().stream())
                            .distinct()
                            .sorted()
                            .map(account -> Comparison.of(
                                    account,
                                    charges.charge(before.getOrDefault(account, List.of())),
                                    pricing.charge(prices, after.getOrDefault(account, List.of()))))
                            .toList(),
                    Comparison.of(null, charges.charge(was), pricing.charge(prices, would)));
        });
    }

    private static Map<String, List<Ledger.Sum>> byAccount(List<Ledger.Sum> sums) {
        return sums.stream().collect(Collectors.groupingBy(sum -> sum.line().account()));
    }
}
