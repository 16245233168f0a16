package io.sluice.notifier.delivery;

import io.sluice.kit.db.Sql;
import io.sluice.site.Notifications.Target;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How each target fares. It is stored, so that a restart or a second replica keeps to its pause and its digest. */
public final class TargetTable {
    /** The failure is that of the last attempt. */
    public record State(
            String name,
            Instant notBefore,
            @Nullable String failure,
            @Nullable Instant lastSent,
            Instant lastDigest) {}

    private TargetTable() {}

    static void add(Sql sql, Target target, Instant now) {
        sql.execute(
                "insert into notifier.target (name, last_digest) values (?, ?) on conflict do nothing",
                target.name(),
                now.toEpochMilli());
    }

    /** Whether no other replica is sending to it. None will until the transaction ends. */
    static boolean claim(Sql sql, Target target) {
        return sql.one(
                "select pg_try_advisory_xact_lock(hashtext('notifier.target'), hashtext(?))",
                row -> row.getBoolean(1),
                target.name());
    }

    static State read(Sql sql, Target target) {
        return sql.one(
                "select not_before, failure, last_sent, last_digest from notifier.target where name = ?",
                row -> new State(
                        target.name(),
                        Instant.ofEpochMilli(row.getLong(1)),
                        row.getString(2),
                        row.getObject(3) == null ? null : Instant.ofEpochSecond(row.getLong(3) / 1000),
                        Instant.ofEpochMilli(row.getLong(4))),
                target.name());
    }

    static void sent(Sql sql, Target target, Instant now) {
        sql.announce("notify");
        sql.execute("update notifier.target set last_sent = ? where name = ?", now.toEpochMilli(), target.name());
    }

    static void digested(Sql sql, Target target, Instant now) {
        sql.execute("update notifier.target set last_digest = ? where name = ?", now.toEpochMilli(), target.name());
    }

    /** An empty failure is none. */
    static void fares(Sql sql, Target target, Instant notBefore, String failure) {
        sql.announce("notify");
        sql.execute(
                "update notifier.target set not_before = ?, failure = nullif(?, '') where name = ?",
                notBefore.toEpochMilli(),
                failure,
                target.name());
    }
}
