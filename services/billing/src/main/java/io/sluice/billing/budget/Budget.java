package io.sluice.billing.budget;

import static java.util.Objects.requireNonNullElse;

import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Sql;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an account and all below it may spend from one day to before another.
 *
 * @param cluster null for all
 * @param thresholds in percent, rising
 */
record Budget(
        long id,
        String account,
        @Nullable String cluster,
        LocalDate from,
        LocalDate to,
        BigDecimal amount,
        boolean inMoney,
        List<Integer> thresholds,
        boolean enforced) {
    private static final String COLUMNS = "account, cluster, from_day, to_day, amount, in_money, thresholds, enforced";

    static List<Budget> all(Sql sql) {
        return sql.list(
                "select id, " + COLUMNS + " from billing.budget order by account, from_day, id",
                row -> new Budget(
                        row.getLong(1),
                        row.getString(2),
                        Shown.text(row.getString(3)),
                        LocalDate.ofEpochDay(row.getInt(4)),
                        LocalDate.ofEpochDay(row.getInt(5)),
                        row.getBigDecimal(6),
                        row.getBoolean(7),
                        List.of((Integer[]) row.getArray(8).getArray()),
                        row.getBoolean(9)));
    }

    /** Adds it if its id is zero, and returns the id. */
    long store(Sql sql) {
        String values = "(?, ?, ?, ?, ?, ?, ?, ?)";
        return sql.one(
                id == 0
                        ? "insert into billing.budget (" + COLUMNS + ") values " + values + " returning id"
                        : "update billing.budget set (" + COLUMNS + ") = " + values + " where id = " + id
                                + " returning id",
                row -> row.getLong(1),
                account,
                requireNonNullElse(cluster, ""),
                from.toEpochDay(),
                to.toEpochDay(),
                amount,
                inMoney,
                thresholds.toArray(Integer[]::new),
                enforced);
    }

    boolean competesWith(Budget other) {
        return account.equals(other.account)
                && Objects.equals(cluster, other.cluster)
                && from.equals(other.from)
                && to.equals(other.to)
                && inMoney == other.inMoney;
    }

    int fromDay() {
        return (int) from.toEpochDay();
    }

    int toDay() {
        return (int) to.toEpochDay();
    }

    boolean includes(String itsCluster, int day) {
        return (cluster == null || cluster.equals(itsCluster)) && day >= fromDay() && day < toDay();
    }
}
