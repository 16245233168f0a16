package io.sluice.collector.live;

import io.sluice.kit.db.Database;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How much of one cluster's history has been read from slurmdbd and published. It starts empty, at the first start. */
public final class Progress {
    /**
     * Times are seconds since 1970.
     *
     * @param since with {@code until}: every run that ended between them has been published
     * @param unrepaired how many differences the last reconciliation left; null before the first
     */
    public record State(
            long since,
            long until,
            long reconciledAt,
            @Nullable Long unrepaired) {}

    private final Database database;
    private final String cluster;

    Progress(Database database, String cluster) {
        this.database = database;
        this.cluster = cluster;
        long now = Instant.now().getEpochSecond();
        database.run(sql -> sql.execute(
                "insert into collector.progress values (?, ?, ?, ?) on conflict do nothing", cluster, now, now, now));
    }

    public State state() {
        return database.transaction(sql -> sql.one(
                "select since, until, reconciled_at, unrepaired from collector.progress where cluster = ?",
                row -> new State(row.getLong(1), row.getLong(2), row.getLong(3), row.getObject(4, Long.class)),
                cluster));
    }

    public void reconciled(long at, long unrepaired) {
        set("reconciled_at = ?, unrepaired = ?", at, unrepaired, cluster);
    }

    void reachedBack(long since) {
        set("since = ?", since, cluster);
    }

    void reached(long until) {
        set("until = ?", until, cluster);
    }

    private void set(String columns, Object... values) {
        database.run(sql -> sql.execute("update collector.progress set " + columns + " where cluster = ?", values));
    }
}
