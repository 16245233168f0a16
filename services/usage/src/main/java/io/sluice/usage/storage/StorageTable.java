package io.sluice.usage.storage;

import io.sluice.contracts.Codec;
import io.sluice.contracts.FileSystemState;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.Topic;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.messaging.Outbox;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of storage. Reports can come in any order and any number of times: the latest of each owner stands, and of each day. */
public final class StorageTable {
    private static final int DAY = 86_400;
    private static final int DAYS_OF_GROWTH = 30;
    private static final int DAYS_MISSING = 2;

    /**
     * An owner's usage as last listed.
     *
     * @param bytesADay the slope of its last 30 days; null if those span less than half a day
     */
    record Current(
            int id,
            String filesystem,
            long at,
            StorageReport.Holding holding,
            @Nullable Double bytesADay,
            @Nullable Double filesADay) {}

    private StorageTable() {}

    public static void store(Sql sql, StorageReport report) {
        if (report.scan() != null) {
            sql.execute(
                    "insert into usage.scan as old values (?, ?, ?) on conflict (filesystem) do update set at = excluded.at, report = excluded.report where excluded.at >= old.at",
                    report.filesystem(),
                    report.at(),
                    Codec.encode(report));
        }
        List<StorageReport.Holding> all = report.holdings();
        if (all.isEmpty()) {
            return;
        }
        sql.execute(
                "create temporary table told on commit drop as select * from unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::text[], ?::text[], ?::text[]) told (bytes, soft_bytes, hard_bytes, files, soft_files, hard_files, bytes_below, kind, fileset, owner)",
                column(all, one -> one.bytes().used()),
                column(all, one -> one.bytes().softLimit()),
                column(all, one -> one.bytes().hardLimit()),
                column(all, one -> one.files().used()),
                column(all, one -> one.files().softLimit()),
                column(all, one -> one.files().hardLimit()),
                column(all, StorageReport.Holding::bytesBelow),
                all.stream().map(one -> one.kind().name()).toArray(String[]::new),
                all.stream().map(StorageReport.Holding::fileset).toArray(String[]::new),
                all.stream().map(StorageReport.Holding::owner).toArray(String[]::new));
        sql.execute("analyze told");
        sql.execute("""
        update usage.holding set at = ?, bytes = told.bytes, soft_bytes = told.soft_bytes, hard_bytes = told.hard_bytes,
            files = told.files, soft_files = told.soft_files, hard_files = told.hard_files, bytes_below = told.bytes_below
        from told where filesystem = ? and at <= ? and (holding.kind, holding.fileset, holding.owner) = (told.kind, told.fileset, told.owner)""", report.at(), report.filesystem(), report.at());
        sql.execute("""
        insert into usage.holding (at, filesystem, bytes, soft_bytes, hard_bytes, files, soft_files, hard_files, bytes_below, kind, fileset, owner)
                select ?, ?, * from told where not exists (select from usage.holding known where filesystem = ?
            and (known.kind, known.fileset, known.owner) = (told.kind, told.fileset, told.owner))""", report.at(), report.filesystem(), report.filesystem());
        sql.execute("""
        insert into usage.holding_day as old select ?, told.bytes, told.files, id, ? from told join usage.holding using (kind, fileset, owner) where filesystem = ?
        on conflict (holding, day) do update set at = excluded.at, bytes = excluded.bytes, files = excluded.files where excluded.at >= old.at""", report.at(), (int) (report.at() / DAY), report.filesystem());
        sql.execute(
                "insert into usage.listing as old select distinct ?, ?, kind from told on conflict (filesystem, kind) do update set at = greatest(old.at, excluded.at)",
                report.at(),
                report.filesystem());
        if (report.whole()) {
            sql.execute("""
        insert into usage.whole_listing as old select distinct ?, ?, kind, fileset from told
        on conflict (filesystem, kind, fileset) do update set at = greatest(old.at, excluded.at)""", report.at(), report.filesystem());
        }
        sql.execute("drop table told");
    }

    /** Tells other services how a file system stands now. */
    public static void publish(Sql sql, Outbox outbox, String filesystem) {
        sql.announce("storage");
        outbox.add(
                sql,
                Topic.STORAGE,
                0,
                new FileSystemState(
                        filesystem,
                        current(
                                        sql,
                                        new Where()
                                                .and("filesystem = ?", filesystem)
                                                .and(
                                                        "coalesce(soft_bytes, hard_bytes, soft_files, hard_files) is not null"))
                                .stream()
                                .map(one -> new FileSystemState.Listed(one.at(), one.holding()))
                                .toList(),
                        scans(sql, new Where().and("filesystem = ?", filesystem)).stream()
                                .findFirst()
                                .orElse(null)));
    }

    /** Of the days before a moment, keeps each owner's last in each month, for reports on past years. */
    public static void thin(Sql sql, long before) {
        sql.execute("""
                with months as (
                    select holding, min(day) first_day, max(day) last_day, greatest(1, sum(days) filter (where bytes is not null)) days,
                        sum(coalesce(byte_days, bytes)) byte_days, max(greatest(peak_bytes, bytes)) peak_bytes
                    from usage.holding_day where day < ? group by holding, date_trunc('month', (date '1970-01-01' + day)::timestamp) having count(*) > 1),
                kept as (
                    update usage.holding_day old set days = months.days, byte_days = months.byte_days, peak_bytes = months.peak_bytes
                    from months where old.holding = months.holding and day = last_day)
                delete from usage.holding_day old using months where old.holding = months.holding and day >= first_day and day < last_day""", (int) (before / DAY));
    }

    /** Drops all that is known of a file system, and tells whether there was any. */
    static boolean forget(Sql sql, Outbox outbox, String filesystem) {
        sql.execute(
                "delete from usage.holding_day where holding in (select id from usage.holding where filesystem = ?)",
                filesystem);
        boolean known = false;
        for (String table : List.of("holding", "whole_listing", "listing", "scan")) {
            known |= !sql.list(
                            "delete from usage." + table + " where filesystem = ? returning 1", row -> true, filesystem)
                    .isEmpty();
        }
        publish(sql, outbox, filesystem);
        return known;
    }

    /** But for owners that a later whole listing lacks. No listing is known to have all datasets or filesets, so those go when they have long been missing. */
    static List<Current> current(Sql sql, Where where) {
        return sql.list(
                """
        select id, filesystem, holding.at, kind, fileset, owner, bytes, soft_bytes, hard_bytes, files, soft_files, hard_files, growth.*, bytes_below
                from usage.holding join usage.listing using (filesystem, kind) left join usage.whole_listing whole using (filesystem, kind, fileset),
            lateral (select regr_slope(days.bytes, days.at) * %1$d, regr_slope(days.files, days.at) * %1$d, max(days.at) - min(days.at) >= %1$d / 2
                from usage.holding_day days where days.holding = id and day > holding.at / %1$d - %2$d) growth
        """.formatted(DAY, DAYS_OF_GROWTH)
                        + where.and("holding.at >= coalesce(whole.at, 0)")
                                .and("fileset = '' or holding.at >= listing.at - " + DAYS_MISSING * DAY)
                                .sql()
                        + " order by filesystem, kind desc, fileset, owner",
                row -> new Current(
                        row.getInt(1),
                        row.getString(2),
                        row.getLong(3),
                        new StorageReport.Holding(
                                StorageReport.Kind.valueOf(row.getString(4)),
                                row.getString(5),
                                row.getString(6),
                                amount(row, 7),
                                amount(row, 10),
                                row.getLong(16)),
                        row.getBoolean(15) ? row.getObject(13, Double.class) : null,
                        row.getBoolean(15) ? row.getObject(14, Double.class) : null),
                where.values());
    }

    static List<StorageReport> scans(Sql sql, Where where) {
        return sql.list(
                "select report from usage.scan" + where.sql() + " order by filesystem",
                row -> Codec.decode(row.getBytes(1), StorageReport.class),
                where.values());
    }

    private static StorageReport.Amount amount(ResultSet row, int first) throws SQLException {
        return new StorageReport.Amount(
                row.getObject(first, Long.class),
                row.getObject(first + 1, Long.class),
                row.getObject(first + 2, Long.class));
    }

    private static Object column(
            List<StorageReport.Holding> all, Function<StorageReport.Holding, @Nullable Long> figure) {
        return all.stream().map(figure).toArray(Long[]::new);
    }
}
