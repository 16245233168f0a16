package io.sluice.billing.charges;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.ledger.Entries;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Line;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Rate;
import io.sluice.pricing.Tariff;
import io.sluice.pricing.Units;
import io.sluice.site.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** How runs and stored bytes become sums that add up exactly, and those the items of invoices. For one thread. */
public final class Pricing {
    /** The ledger's. A sum of storage has one more. */
    static final List<String> MEASURES =
            List.of("runs", "scaled_unit_seconds", "estimated_runs", "unpriced_runs", "unpriced_seconds");

    private static final int RUNS = 0;
    private static final int SCALED_UNIT_SECONDS = 1;
    private static final int ESTIMATED_RUNS = 2;
    private static final int UNPRICED_RUNS = 3;
    private static final int UNPRICED_SECONDS = 4;
    private static final int SCALED_STORAGE = 5;

    /** Each length of a month divides it. */
    private static final long MONTH_PARTS = 377_580;

    private static final long TIB = 1L << 40;

    /** What the sums under one item come to. */
    public record Amount(long runs, Units units, long unpricedRuns, long unpricedSeconds) {}

    private final Tariff tariff;
    private final BigInteger denominator;
    private final IdentityHashMap<Rate, BigDecimal> scaledRates = new IdentityHashMap<>();

    public Pricing(Tariff tariff) {
        this.tariff = tariff;
        this.denominator = tariff.commonDenominator();
    }

    /** What the ledger would hold for these changes. */
    public List<Ledger.Sum> sums(List<RunChanges.Change> changes) {
        return Ledger.sums(MEASURES.size(), changes, this::add);
    }

    /** For bytes that were held on so many days of one month, added up. */
    public static Ledger.Sum ofStorage(Line line, int day, BigDecimal byteDays, BigDecimal unitsPerTibMonth) {
        List<BigDecimal> amounts = new ArrayList<>(Collections.nCopies(SCALED_STORAGE, BigDecimal.ZERO));
        amounts.add(byteDays.multiply(unitsPerTibMonth)
                .multiply(BigDecimal.valueOf(
                        MONTH_PARTS / LocalDate.ofEpochDay(day).lengthOfMonth())));
        return new Ledger.Sum(line, day, Map.of(), amounts);
    }

    /** The sums must tell months, accounts and partitions apart, and be cut where prices change. */
    public Map<Prices.Item, Amount> items(Prices prices, Collection<Ledger.Sum> sums) {
        Map<Prices.Item, BigDecimal[]> added = new HashMap<>();
        for (Ledger.Sum sum : sums) {
            Line line = sum.line();
            BigDecimal[] amounts = added.computeIfAbsent(
                    prices.item(line.cluster(), line.account(), line.partition(), sum.period()),
                    item -> Entries.zeros(SCALED_STORAGE + 1));
            for (int i = 0; i < sum.amounts().size(); i++) {
                amounts[i] = amounts[i].add(sum.amounts().get(i));
            }
        }
        Map<Prices.Item, Amount> items = new HashMap<>();
        added.forEach((item, amounts) -> items.put(
                item,
                new Amount(
                        amounts[RUNS].longValueExact(),
                        units(amounts),
                        amounts[UNPRICED_RUNS].longValueExact(),
                        amounts[UNPRICED_SECONDS].longValueExact())));
        return items;
    }

    public Charge charge(Prices prices, Collection<Ledger.Sum> sums) {
        Currency currency = prices.currency();
        Units units = Units.ZERO;
        Units withoutPrice = Units.ZERO;
        BigDecimal cost = null;
        for (Map.Entry<Prices.Item, Amount> item : items(prices, sums).entrySet()) {
            Units own = item.getValue().units();
            BigDecimal money = own.cost(item.getKey().price());
            units = units.plus(own);
            if (money == null) {
                withoutPrice = withoutPrice.plus(own);
            } else {
                cost = cost == null ? money : cost.add(money);
            }
        }
        boolean unknown = units.isZero() && total(sums, UNPRICED_SECONDS) > 0;
        return new Charge(
                total(sums, RUNS),
                unknown ? null : units.rounded(),
                unknown ? null : units.isZero() ? prices.noMoney() : cost,
                currency == null ? null : currency.getCurrencyCode(),
                total(sums, ESTIMATED_RUNS),
                total(sums, UNPRICED_RUNS),
                total(sums, UNPRICED_SECONDS),
                withoutPrice.rounded());
    }

    /** Equal where the ledger would be. */
    @Override
    public String toString() {
        return tariff.toString();
    }

    /** What a run contributes. */
    void add(Run run, Entries entries) {
        Line line = Line.of(run);
        int firstDay = tariff.days().of(run);
        entries.add(line, firstDay, RUNS, 1);
        entries.add(line, firstDay, ESTIMATED_RUNS, run.estimated() ? 1 : 0);
        boolean[] isListed = {false};
        tariff.days().split(run, (day, seconds) -> {
            Rate rate = tariff.rate(run, day).orElse(null);
            if (rate != null) {
                entries.add(
                        line,
                        day,
                        SCALED_UNIT_SECONDS,
                        scaledRates
                                .computeIfAbsent(rate, known -> Units.scaled(known.perHour(), denominator))
                                .multiply(BigDecimal.valueOf(seconds)));
            } else {
                entries.add(line, day, UNPRICED_SECONDS, seconds);
                entries.add(line, day, UNPRICED_RUNS, isListed[0] ? 0 : 1);
                isListed[0] = true;
            }
        });
    }

    private Units units(BigDecimal[] amounts) {
        return amounts[SCALED_STORAGE].signum() == 0
                ? Units.ofScaledSeconds(amounts[SCALED_UNIT_SECONDS], denominator)
                : new Units(Values.exact(amounts[SCALED_STORAGE]).divide(TIB * MONTH_PARTS));
    }

    private static long total(Collection<Ledger.Sum> sums, int measure) {
        return sums.stream()
                .mapToLong(sum -> sum.amounts().get(measure).longValueExact())
                .sum();
    }
}
