package io.sluice.billing.invoice;

import io.sluice.kit.db.Sql;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Units;
import java.math.BigDecimal;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Money that an account gets back: any sum, or as a refund what one piece of a run was charged.
 *
 * @param job empty, like the partition, unless it is a refund
 * @param amount null for a refund of units that had no price
 */
public record Credit(
        long id,
        int day,
        String cluster,
        String account,
        String partition,
        String job,
        long submit,
        Units units,
        @Nullable BigDecimal price,
        @Nullable BigDecimal amount,
        String reason,
        String author) {
    private static final String COLUMNS =
            "day, cluster, account, partition, job, submit, units, price, amount, reason, author";

    public static List<Credit> all(Sql sql) {
        return sql.list(
                "select id, " + COLUMNS + " from billing.credit order by id",
                row -> new Credit(
                        row.getLong(1),
                        row.getInt(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6),
                        row.getLong(7),
                        new Units(BigFraction.parse(row.getString(8))),
                        row.getBigDecimal(9),
                        row.getBigDecimal(10),
                        row.getString(11),
                        row.getString(12)));
    }

    /** Whether it falls at or below an account, on a cluster or with null on any, from one day to before another. */
    public boolean isFor(Lineage lineage, @Nullable String onCluster, String top, long fromDay, long toDay) {
        return day >= fromDay
                && day < toDay
                && (onCluster == null || onCluster.equals(cluster))
                && lineage.path(cluster, account, day).contains(top);
    }

    /** Returns its new id. */
    long insert(Sql sql) {
        return sql.one(
                "insert into billing.credit (" + COLUMNS + ") values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning id",
                row -> row.getLong(1),
                day,
                cluster,
                account,
                partition,
                job,
                submit,
                units.exact().toString(),
                price,
                amount,
                reason,
                author);
    }
}
