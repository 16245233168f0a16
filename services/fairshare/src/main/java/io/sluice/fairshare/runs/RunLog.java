package io.sluice.fairshare.runs;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A table of ended runs as entries of a few bytes, many to a row. Rows are only added: a run that changes is taken back by a
 * negative entry. That costs an import next to nothing, and lets usage be worked out for any moment and half-life.
 */
record RunLog(String table, int entryBytes) {
    /** Writes a run's entry, with a sign of -1 to take it back. */
    interface Writer {
        void write(Run run, int sign, ByteBuffer entry);
    }

    /** Of some of a cluster's rows; the id is zero if there are none. */
    record Extent(long lastId, long firstStart) {}

    private record Signed(Run run, int sign) {}

    void post(Sql sql, List<RunChanges.Change> changes, Predicate<Run> isKept, Writer writer) {
        Map<String, List<Signed>> byCluster = new HashMap<>();
        for (RunChanges.Change change : changes) {
            Run before = change.before() != null && isKept.test(change.before()) ? change.before() : null;
            Run after = change.after() != null && isKept.test(change.after()) ? change.after() : null;
            if (before != null && after != null && entry(before, writer).equals(entry(after, writer))) {
                continue;
            }
            if (before != null) {
                byCluster
                        .computeIfAbsent(before.cluster(), name -> new ArrayList<>())
                        .add(new Signed(before, -1));
            }
            if (after != null) {
                byCluster
                        .computeIfAbsent(after.cluster(), name -> new ArrayList<>())
                        .add(new Signed(after, 1));
            }
        }
        byCluster.forEach((cluster, runs) -> append(sql, cluster, runs, writer));
    }

    Extent extent(Sql sql, String cluster, long afterId) {
        return sql.one(
                "select max(id), min(first) from " + table + " where cluster = ? and id > ?",
                row -> new Extent(row.getLong(1), row.getLong(2)),
                cluster,
                afterId);
    }

    /** False once the table has been cleared. */
    boolean has(Sql sql, long id) {
        return sql.one("select exists (select from " + table + " where id = ?)", row -> row.getBoolean(1), id);
    }

    /** Hands the reader each entry of these rows, which it must read whole. */
    void read(Sql sql, Where rows, Consumer<ByteBuffer> reader) {
        sql.streamLarge(
                "select entries from " + table + rows.sql(),
                row -> ByteBuffer.wrap(row.getBytes(1)),
                entries -> {
                    while (entries.hasRemaining()) {
                        reader.accept(entries);
                    }
                },
                rows.values());
    }

    void clear(Sql sql) {
        sql.execute("delete from " + table);
    }

    private ByteBuffer entry(Run run, Writer writer) {
        ByteBuffer entry = ByteBuffer.allocate(entryBytes);
        writer.write(run, 1, entry);
        return entry.flip();
    }

    private void append(Sql sql, String cluster, List<Signed> runs, Writer writer) {
        ByteBuffer entries = ByteBuffer.allocate(runs.size() * entryBytes);
        long first = Long.MAX_VALUE;
        long last = 0;
        for (Signed one : runs) {
            writer.write(one.run(), one.sign(), entries);
            first = Math.min(first, one.run().lastHeld() - one.run().wallSeconds());
            last = Math.max(last, one.run().lastHeld());
        }
        sql.execute(
                "insert into " + table + " (first, last, cluster, entries) values (?, ?, ?, ?)",
                first,
                last,
                cluster,
                entries.array());
    }
}
