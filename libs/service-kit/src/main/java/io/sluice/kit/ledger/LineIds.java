package io.sluice.kit.ledger;

import static java.util.Objects.requireNonNull;

import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives each {@link Line} a small id, for good. Call {@link #learn} only while a projector applies changes, which keeps the ids in the order of their commits. */
public final class LineIds {
    private static final Line UNUSED = new Line("", "", "", "", "", "");

    private final Database database;
    private final String table;
    private final Map<Line, Integer> ids = new ConcurrentHashMap<>();
    private List<Line> byId = List.of();

    public LineIds(Database database) {
        this.database = database;
        this.table = database.schema() + ".ledger_line";
    }

    /** In a transaction of its own, so that a remembered id is never rolled back. */
    public void learn(Stream<Line> lines) {
        List<Line> unknown =
                lines.filter(line -> !ids.containsKey(line)).distinct().toList();
        if (unknown.isEmpty()) {
            return;
        }
        Object[] columns = Stream.<Function<Line, String>>of(
                        Line::cluster, Line::account, Line::user, Line::partition, Line::qos, Line::gpuType)
                .map(column -> unknown.stream().map(column).toArray(String[]::new))
                .toArray();
        database.transaction(sql -> sql.list(
                        "insert into " + table + " (" + Line.COLUMNS + ") select * from unnest("
                                + String.join(", ", Collections.nCopies(columns.length, "?::text[]")) + ")"
                                + " on conflict (" + Line.COLUMNS + ") do update set qos = excluded.qos"
                                + " returning " + Line.COLUMNS + ", id",
                        row -> Map.entry(Line.read(row), row.getInt(7)),
                        columns))
                .forEach(known -> ids.put(known.getKey(), known.getValue()));
    }

    /** Of a line that has been learned. */
    public int id(Line line) {
        return requireNonNull(ids.get(line));
    }

    /** Each at the place of its id. An id that is not in use has a line of empty texts. */
    public synchronized List<Line> all(Sql sql) {
        List<Map.Entry<Line, Integer>> added = sql.list(
                "select " + Line.COLUMNS + ", id from " + table + " where id >= ? order by id",
                row -> Map.entry(Line.read(row), row.getInt(7)),
                byId.size());
        if (!added.isEmpty()) {
            List<Line> all = new ArrayList<>(byId);
            for (Map.Entry<Line, Integer> line : added) {
                all.addAll(Collections.nCopies(line.getValue() - all.size(), UNUSED));
                all.add(line.getKey());
            }
            byId = Collections.unmodifiableList(all);
        }
        return byId;
    }

    String table() {
        return table;
    }
}
