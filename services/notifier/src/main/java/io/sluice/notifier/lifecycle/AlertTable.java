package io.sluice.notifier.lifecycle;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Codec;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The alerts, read and written a batch at a time. */
public final class AlertTable {
    public static final String NAME = "notifier.alert";
    public static final String COLUMNS = "number, occurrence, first_seen, changed, acknowledged_by";

    /** One alert. The times are those at which the notifier learned of it, and of its present stage. */
    public record Row(
            long number,
            Occurrence occurrence,
            Instant firstSeen,
            Instant changed,
            @Nullable String acknowledgedBy) {}

    private AlertTable() {}

    public static Row read(ResultSet row) throws SQLException {
        return new Row(
                row.getLong("number"),
                Codec.decode(row.getBytes("occurrence"), Occurrence.class),
                Instant.ofEpochMilli(row.getLong("first_seen")),
                Instant.ofEpochMilli(row.getLong("changed")),
                row.getString("acknowledged_by"));
    }

    /** Keeps other writers of alerts out until the transaction ends. */
    public static void lock(Sql sql) {
        sql.execute("select pg_advisory_xact_lock(hashtext(?))", NAME);
    }

    /** Applies the records in order, and returns the alerts that they changed. A rise undoes an acknowledgement. */
    public static List<Row> apply(Sql sql, List<Alert> records, Instant now) {
        lock(sql);
        Map<String, Occurrence> known = new HashMap<>();
        Object ids = records.stream().map(Alert::id).toArray(String[]::new);
        sql.stream(
                "select " + COLUMNS + " from " + NAME + " where id = any(?::text[])",
                AlertTable::read,
                row -> known.put(row.occurrence().alert().id(), row.occurrence()),
                ids);
        Map<String, Occurrence> changed = new LinkedHashMap<>();
        for (Alert record : records) {
            Occurrence.after(changed.getOrDefault(record.id(), known.get(record.id())), record)
                    .ifPresent(next -> changed.put(record.id(), next));
        }
        Collection<Occurrence> all = changed.values();
        return all.isEmpty()
                ? List.of()
                : sql.list(
                        "insert into " + NAME
                                + " as a (id, kind, cluster, person, stage, is_open, occurrence, first_seen, changed)"
                                + " select *, ?::bigint, ?::bigint from"
                                + " unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::boolean[], ?::bytea[])"
                                + " on conflict (id) do update set person = excluded.person, stage = excluded.stage,"
                                + " is_open = excluded.is_open, occurrence = excluded.occurrence, changed = excluded.changed,"
                                + " acknowledged_by = case when excluded.stage = 'RESOLVED' then a.acknowledged_by end"
                                + " returning " + COLUMNS,
                        AlertTable::read,
                        now.toEpochMilli(),
                        now.toEpochMilli(),
                        texts(all, one -> one.alert().id()),
                        texts(all, one -> one.alert().kind()),
                        texts(all, one -> one.alert().cluster()),
                        texts(all, one -> one.alert().whose().user()),
                        texts(all, one -> one.stage().name()),
                        all.stream().map(Occurrence::isOpen).toArray(Boolean[]::new),
                        all.stream().map(Codec::encode).toArray(byte[][]::new));
    }

    /** Those that are open, or have changed since then, the latest first. */
    public static void current(Sql sql, Instant since, Where where, Consumer<Row> consumer) {
        where.and("is_open or changed >= ?", since.toEpochMilli());
        sql.stream(
                "select " + COLUMNS + " from " + NAME + where.sql() + " order by number desc",
                AlertTable::read,
                consumer,
                where.values());
    }

    /** Returns how many open alerts it has marked. */
    public static long acknowledge(Sql sql, Where where, String login) {
        lock(sql);
        where.and("is_open");
        return sql.one(
                "with marked as (update " + NAME + " set acknowledged_by = ?" + where.sql()
                        + " returning 1) select count(*) from marked",
                row -> row.getLong(1),
                Stream.concat(Stream.of(login), Stream.of(where.values())).toArray());
    }

    public static void forgetOver(Sql sql, Instant before) {
        sql.execute("delete from " + NAME + " where not is_open and changed < ?", before.toEpochMilli());
    }

    private static String[] texts(Collection<Occurrence> all, Function<Occurrence, String> part) {
        return all.stream().map(part).toArray(String[]::new);
    }
}
