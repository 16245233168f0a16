package io.sluice.collector.plans;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Plan;
import io.sluice.kit.db.Sql;
import java.util.List;
import java.util.Optional;

/** The tables of what budgets wish for each account, and of the limits that holds have replaced. */
final class HoldTable {
    private HoldTable() {}

    /** Keeps the later one. False if it only repeats the one before. */
    static boolean wish(Sql sql, Wish wish) {
        Plan plan = wish.plan();
        List<Wish> before = wishes(sql, "cluster = ? and account = ?", plan.cluster(), wish.account());
        sql.execute(
                "insert into collector.wish (cluster, account, at, body) values (?, ?, ?, ?) on conflict (cluster, account)"
                        + " do update set at = excluded.at, body = excluded.body, is_reviewed = false where wish.at <= excluded.at",
                plan.cluster(),
                wish.account(),
                plan.at(),
                Codec.encode(plan));
        return before.stream().noneMatch(earlier -> earlier.holds() == wish.holds());
    }

    static List<Wish> unreviewed(Sql sql, String cluster) {
        return wishes(sql, "cluster = ? and not is_reviewed", cluster);
    }

    /** Marks the account's wish as reviewed, and returns it. */
    static Wish review(Sql sql, String cluster, String account) {
        return sql.one(
                "update collector.wish set is_reviewed = true where cluster = ? and account = ? returning body",
                row -> read(row.getBytes(1)),
                cluster,
                account);
    }

    static Optional<String> replaced(Sql sql, String cluster, String account) {
        return sql
                .list(
                        "select replaced from collector.hold where cluster = ? and account = ?",
                        row -> row.getString(1),
                        cluster,
                        account)
                .stream()
                .findFirst();
    }

    static void remember(Sql sql, String cluster, String account, String replaced) {
        sql.execute(
                "insert into collector.hold values (?, ?, ?) on conflict (cluster, account) do update set replaced = excluded.replaced",
                cluster,
                account,
                replaced);
    }

    static void forget(Sql sql, String cluster, String account) {
        sql.execute("delete from collector.hold where cluster = ? and account = ?", cluster, account);
    }

    private static List<Wish> wishes(Sql sql, String condition, Object... values) {
        return sql.list("select body from collector.wish where " + condition, row -> read(row.getBytes(1)), values);
    }

    private static Wish read(byte[] body) {
        return new Wish(Codec.decode(body, Plan.class));
    }
}
