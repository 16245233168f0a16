package io.sluice.billing.charges;

import io.sluice.contracts.Run;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Dimension;
import io.sluice.kit.ledger.Grain;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Totals;
import io.sluice.kit.projection.UnendedRuns;
import io.sluice.pricing.Cards;
import io.sluice.pricing.Prices;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ledger and the stored bytes at one moment, with the prices that apply. */
public record Charges(Sql sql, Ledger ledger, UnendedRuns unended, Pricing pricing, Prices prices)
        implements Totals.Source {
    private static final Set<Dimension> OF_ITEMS = Set.of(Dimension.MONTH, Dimension.ACCOUNT, Dimension.PARTITION);

    public static Where during(long fromDay, long toDay) {
        return new Where().and("period >= ? and period < ?", fromDay, toDay);
    }

    @Override
    public Set<Dimension> dimensions() {
        return Dimension.OF_RUNS;
    }

    @Override
    public int measures() {
        return ledger.measures();
    }

    @Override
    public List<Ledger.Sum> sums(Sql sql, Where where, Grain asked) {
        Grain grain = asked.and(OF_ITEMS, prices.changeDays());
        return Stream.concat(
                        ledger.sums(sql, where, grain).stream(),
                        StoredBytes.sums(sql, prices.cards(), where, grain).stream())
                .toList();
    }

    /** As fine as items are, and cut at these days too. */
    public List<Ledger.Sum> sums(Where where, Set<Integer> cuts) {
        return sums(sql, where, new Grain(Set.of(), cuts));
    }

    public Map<Prices.Item, Pricing.Amount> items(Where where) {
        return pricing.items(prices, sums(where, Set.of()));
    }

    public Charge charge(Collection<Ledger.Sum> sums) {
        return pricing.charge(prices, sums);
    }

    /** What the stored bytes would cost by other cards. */
    public List<Ledger.Sum> storage(Cards cards, Where where) {
        return StoredBytes.sums(sql, cards, where, new Grain(OF_ITEMS, prices.changeDays()));
    }

    /** By cluster, the days that have such rows. */
    public Map<String, Set<Integer>> days(Where where) {
        return ledger.sums(sql, where, new Grain(Set.of(Dimension.DAY), Set.of())).stream()
                .collect(Collectors.groupingBy(
                        sum -> sum.line().cluster(), Collectors.mapping(Ledger.Sum::period, Collectors.toSet())));
    }

    public List<Run> running(String cluster) {
        return unended.of(sql, cluster);
    }
}
