package io.sluice.billing.invoice;

import io.sluice.billing.charges.RefundedRuns;
import io.sluice.contracts.Run;
import io.sluice.kit.db.Sql;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Units;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Money that an account gets back: a sum or, as a refund, whatever some runs are charged. So a refund follows each later change of that charge.
 *
 * @param day whose payer gets a sum
 * @param job empty, like the runs, unless it is a refund
 * @param amount null for a refund
 */
public record Credit(
        long id,
        int day,
        String cluster,
        String account,
        String job,
        @Nullable BigDecimal amount,
        List<Run> runs,
        String reason,
        String author) {
    private static final String COLUMNS = "day, cluster, account, job, amount, reason, author";

    /** Chooses the parts of a credit. */
    public interface Within {
        Within ALL = (cluster, account, day) -> true;

        boolean test(String cluster, String account, int day);
    }

    /** What some of it comes to; the money is null if none of that has a price. */
    public record Worth(Units units, @Nullable BigDecimal money) {}

    public static List<Credit> all(Sql sql) {
        Map<Long, List<Run>> runs = RefundedRuns.byCredit(sql);
        return sql.list(
                "select id, " + COLUMNS + " from billing.credit order by id",
                row -> new Credit(
                        row.getLong(1),
                        row.getInt(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getBigDecimal(6),
                        runs.getOrDefault(row.getLong(1), List.of()),
                        row.getString(7),
                        row.getString(8)));
    }

    public Worth worth(Prices prices, Within within) {
        List<Entry> entries = entries(prices, within);
        return new Worth(
                entries.stream().map(Entry::units).reduce(Units.ZERO, Units::minus),
                entries.stream()
                        .map(Entry::amount)
                        .filter(Objects::nonNull)
                        .map(BigDecimal::negate)
                        .reduce(BigDecimal::add)
                        .orElse(null));
    }

    /** One for each item that it takes back from. */
    List<Entry> entries(Prices prices, Within within) {
        if (amount != null) {
            Prices.Item item = prices.item(cluster, account, "", day);
            return within.test(cluster, account, day)
                    ? List.of(new Entry(
                            new Entry.Key(new Prices.Item(item.month(), cluster, account, "", null, item.billTo()), id),
                            Units.ZERO,
                            amount.negate(),
                            reason,
                            new RunParts()))
                    : List.of();
        }
        Map<Prices.Item, Units> items = new HashMap<>();
        for (Run run : runs) {
            prices.tariff()
                    .days()
                    .split(
                            run,
                            (on, seconds) -> prices.tariff()
                                    .rate(run, on)
                                    .filter(rate -> within.test(cluster, run.account(), on))
                                    .ifPresent(rate -> items.merge(
                                            prices.item(cluster, run.account(), run.partition(), on),
                                            rate.over(-seconds),
                                            Units::plus)));
        }
        items.values().removeIf(Units::isZero);
        return items.entrySet().stream()
                .map(item -> new Entry(
                        new Entry.Key(item.getKey(), id),
                        item.getValue(),
                        item.getValue().cost(item.getKey().price()),
                        "Job " + job + ": " + reason,
                        new RunParts()))
                .toList();
    }

    /** Returns its new id. */
    long insert(Sql sql) {
        long stored = sql.one(
                "insert into billing.credit (" + COLUMNS + ") values (?, ?, ?, ?, ?, ?, ?) returning id",
                row -> row.getLong(1),
                day,
                cluster,
                account,
                job,
                amount,
                reason,
                author);
        RefundedRuns.add(sql, stored, runs);
        return stored;
    }
}
