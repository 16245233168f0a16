package io.sluice.usage.telemetry;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Codec;
import io.sluice.contracts.NodeSample;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Each node's latest sample. Decoding those of 10,000 nodes takes half a second, so the ones that this replica has stored or read are
 * kept, and count for as long as the node's row has their time.
 */
@Singleton
class LatestSamples {
    record Latest(String cluster, String name, NodeSample sample) {}

    private final Map<Integer, NodeSample> known = new ConcurrentHashMap<>();

    void set(Sql sql, Map<Integer, NodeSample> byNode) {
        sql.execute(
                "update usage.node set at = new.at, latest = new.latest from unnest(?::integer[], ?::bigint[], ?::bytea[]) new (id, at, latest) where node.id = new.id",
                byNode.keySet().stream().mapToInt(Integer::intValue).toArray(),
                byNode.values().stream().mapToLong(NodeSample::at).toArray(),
                byNode.values().stream().map(Codec::encode).toArray(byte[][]::new));
        sql.afterCommit(() -> byNode.forEach(this::keep));
    }

    /** By cluster and name. A sample can be later than the transaction's view. */
    List<Latest> read(Sql sql, Where where) {
        List<SeriesTable.Node> nodes = sql.list(
                "select id, cluster, name, at from usage.node"
                        + where.and("latest is not null").sql() + " order by cluster, name",
                SeriesTable.Node::read,
                where.values());
        sql.stream(
                "select id, latest from usage.node where id = any(?)",
                row -> Map.entry(row.getInt(1), Codec.decode(row.getBytes(2), NodeSample.class)),
                one -> keep(one.getKey(), one.getValue()),
                (Object) nodes.stream()
                        .filter(this::isNew)
                        .mapToInt(SeriesTable.Node::id)
                        .toArray());
        return nodes.stream()
                .map(node -> new Latest(node.cluster(), node.name(), requireNonNull(known.get(node.id()))))
                .toList();
    }

    private boolean isNew(SeriesTable.Node node) {
        NodeSample sample = known.get(node.id());
        return sample == null || sample.at() < node.at();
    }

    private void keep(int node, NodeSample sample) {
        known.merge(node, sample, (old, other) -> other.at() < old.at() ? old : other);
    }
}
