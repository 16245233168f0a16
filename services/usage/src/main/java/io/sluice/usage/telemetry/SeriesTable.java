package io.sluice.usage.telemetry;

import io.sluice.contracts.NodeSample;
import io.sluice.kit.db.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The tables of nodes and of their samples. Whoever changes a node's samples first locks its row. */
final class SeriesTable {
    static final long HOUR = 3600;

    /** How far a chunk has been packed. */
    enum Tier {
        AS_SENT(0),
        WHOLE_HOUR(1),
        THINNED(2);

        final int stored;

        Tier(int stored) {
            this.stored = stored;
        }
    }

    /** Samples of one node within one hour, in order. */
    record Chunk(int node, List<NodeSample> samples) {}

    /** A node, and the time of its latest sample. */
    record Node(int id, String cluster, String name, long at) {
        static Node read(ResultSet row) throws SQLException {
            return new Node(row.getInt(1), row.getString(2), row.getString(3), row.getLong(4));
        }
    }

    private SeriesTable() {}

    /** Adds those that are new. */
    static List<Node> lock(Sql sql, Collection<List<String>> clustersAndNames) {
        Object[] names = {
            clustersAndNames.stream().map(one -> one.get(0)).toArray(String[]::new),
            clustersAndNames.stream().map(one -> one.get(1)).toArray(String[]::new)
        };
        Supplier<List<Node>> known = () -> sql.list(
                "select id, cluster, name, at from unnest(?::text[], ?::text[]) wanted (cluster, name) join usage.node using (cluster, name) order by id for update of node",
                Node::read,
                names);
        List<Node> nodes = known.get();
        if (nodes.size() == clustersAndNames.size()) {
            return nodes;
        }
        sql.execute(
                "insert into usage.node (at, cluster, name) select 0, * from unnest(?::text[], ?::text[]) on conflict do nothing",
                names);
        return known.get();
    }

    static void lock(Sql sql, int[] nodes) {
        sql.execute("select from usage.node where id = any(?) order by id for update", (Object) nodes);
    }

    static void add(Sql sql, Tier tier, List<Chunk> chunks) {
        sql.execute(
                "insert into usage.series (tier, first, node, samples) select ?, * from unnest(?::bigint[], ?::integer[], ?::bytea[])",
                tier.stored,
                chunks.stream().mapToLong(chunk -> chunk.samples().get(0).at()).toArray(),
                chunks.stream().mapToInt(Chunk::node).toArray(),
                chunks.stream().map(chunk -> Chunks.pack(chunk.samples())).toArray(byte[][]::new));
    }

    /** The samples from one moment to another, both included, in no order. */
    static void read(Sql sql, int node, long from, long to, Consumer<NodeSample> reader) {
        sql.stream(
                "select samples from usage.series where node = ? and first between ? and ?",
                row -> Chunks.unpack(row.getBytes(1)),
                samples -> samples.stream()
                        .filter(sample -> sample.at() >= from && sample.at() <= to)
                        .forEach(reader),
                node,
                hourOf(from),
                to);
    }

    /** Removes one hour of these nodes, and returns it. */
    static List<Chunk> take(Sql sql, int[] nodes, long hour) {
        SortedMap<Integer, List<NodeSample>> byNode = new TreeMap<>();
        sql.stream(
                "delete from usage.series where node = any(?) and first >= ? and first < ? returning node, samples",
                row -> new Chunk(row.getInt(1), Chunks.unpack(row.getBytes(2))),
                chunk -> byNode.computeIfAbsent(chunk.node(), node -> new ArrayList<>())
                        .addAll(chunk.samples()),
                nodes,
                hour,
                hour + HOUR);
        return byNode.entrySet().stream()
                .map(one -> new Chunk(
                        one.getKey(),
                        one.getValue().stream()
                                .sorted(Comparator.comparingLong(NodeSample::at))
                                .toList()))
                .toList();
    }

    static long hourOf(long moment) {
        return moment - Math.floorMod(moment, HOUR);
    }
}
