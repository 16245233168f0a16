package io.sluice.collector.plans;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Plan;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The tables of plans and of the audit log. Each step of a plan is written to the log in the same transaction. */
final class PlanTable {
    private static final String SELECT =
            "select body, state, exists (select from collector.plan later where later.series = plan.series and later.number > plan.number), approver, with_removals, cause, made from collector.plan";

    private PlanTable() {}

    /** Until the transaction ends, nobody else adds or approves a plan. */
    static void lock(Sql sql) {
        sql.execute("select pg_advisory_xact_lock(hashtext('collector.plan'))");
    }

    static Optional<StoredPlan> find(Sql sql, String id) {
        return list(sql, new Where().and("id = ?", id), 1).stream().findFirst();
    }

    static Optional<StoredPlan> latestLike(Sql sql, Plan plan) {
        return list(sql, new Where().and("series = ?", series(plan)), 1).stream()
                .findFirst();
    }

    /** The latest first. */
    static List<StoredPlan> list(Sql sql, Where where, int limit) {
        return sql.list(SELECT + where.sql() + " order by number desc limit " + limit, PlanTable::read, where.values());
    }

    static Optional<StoredPlan> nextApproved(Sql sql, String cluster) {
        return sql
                .list(
                        SELECT + " where cluster = ? and state = 'APPROVED' order by number limit 1",
                        PlanTable::read,
                        cluster)
                .stream()
                .findFirst();
    }

    static void add(Sql sql, Plan plan, String actor) {
        StoredPlan.State state = plan.changes().isEmpty() ? StoredPlan.State.APPLIED : StoredPlan.State.PENDING;
        sql.execute(
                "insert into collector.plan (id, cluster, series, state, body) values (?, ?, ?, ?, ?)",
                plan.id(),
                plan.cluster(),
                series(plan),
                state.name(),
                Codec.encode(plan));
        audit(sql, plan, actor, "planned", plan.changes().size() + " changes under " + plan.under());
    }

    static void approve(Sql sql, Plan plan, String approver, boolean withRemovals) {
        sql.execute(
                "update collector.plan set state = 'APPROVED', approver = ?, with_removals = ?, cause = '' where id = ?",
                approver,
                withRemovals,
                plan.id());
        audit(sql, plan, approver, "approved", withRemovals ? "with removals" : "without removals");
    }

    /** Notes that the plan was made again, unchanged, at this second. */
    static void confirm(Sql sql, Plan plan, long at) {
        sql.execute("update collector.plan set confirmed = greatest(confirmed, ?) where id = ?", at, plan.id());
    }

    /** Whether that was so recent, and no other has replaced it. */
    static boolean isConfirmed(Sql sql, Plan plan, Duration within) {
        return list(
                        sql,
                        new Where()
                                .and(
                                        "id = ? and confirmed >= ?",
                                        plan.id(),
                                        Instant.now().minus(within).getEpochSecond()),
                        1)
                .stream()
                .anyMatch(stored -> !stored.isReplaced());
    }

    static void progress(Sql sql, Plan plan, int made) {
        sql.execute("update collector.plan set made = ? where id = ?", made, plan.id());
    }

    static void finish(Sql sql, StoredPlan stored, StoredPlan.State state, String cause) {
        sql.execute(
                "update collector.plan set state = ?, cause = ? where id = ?",
                state.name(),
                cause,
                stored.plan().id());
        audit(sql, stored.plan(), stored.approver(), state.label(), cause);
    }

    static void audit(Sql sql, Plan plan, String actor, String action, String detail) {
        sql.announce("plans", "audit");
        sql.execute(
                "insert into collector.audit (actor, action, subject, cluster, plan, detail) values (?, ?, ?, ?, ?, ?)",
                actor,
                action,
                plan.under(),
                plan.cluster(),
                plan.id(),
                detail);
    }

    private static String series(Plan plan) {
        return plan.cluster() + "/" + plan.source() + "/" + plan.under();
    }

    private static StoredPlan read(ResultSet row) throws SQLException {
        return new StoredPlan(
                Codec.decode(row.getBytes(1), Plan.class),
                StoredPlan.State.valueOf(row.getString(2)),
                row.getBoolean(3),
                row.getString(4),
                row.getBoolean(5),
                row.getString(6),
                row.getInt(7));
    }
}
