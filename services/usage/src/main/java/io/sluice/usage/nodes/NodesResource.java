package io.sluice.usage.nodes;

import static java.util.Objects.requireNonNull;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.ClusterFact;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/nodes")
@Authenticated
public class NodesResource {
    /**
     * One node, however many partitions it is in. What is in use is null if the source did not tell.
     *
     * @param gpuTypes how many of each it has; a MIG slice is a GPU of its own type
     * @param gpusFree those that no job holds, on a node that takes jobs
     * @param reason why it is down or drained
     * @param stale whether these are not the figures of a recent poll
     */
    public record NodeRow(
            String cluster,
            String node,
            List<String> state,
            List<String> partitions,
            int cpus,
            @Nullable Integer allocatedCpus,
            long memoryMib,
            @Nullable Long allocatedMemoryMib,
            int gpus,
            Map<String, Integer> gpuTypes,
            @Nullable Map<String, Integer> gpusInUse,
            @Nullable Map<String, Integer> gpusFree,
            @Nullable String reason,
            boolean stale) {}

    /** What is in use or free is null unless every node tells it. */
    public record NodesTotal(
            int nodes,
            long cpus,
            @Nullable Long allocatedCpus,
            long gpus,
            @Nullable Map<String, Integer> gpuTypes,
            @Nullable Map<String, Integer> gpusInUse,
            @Nullable Map<String, Integer> gpusFree) {}

    private final Clusters clusters;
    private final Scopes scopes;

    NodesResource(Clusters clusters, Scopes scopes) {
        this.clusters = clusters;
        this.scopes = scopes;
        clusters.announceOn(ClusterFact.class, "nodes");
    }

    @GET
    @Operation(summary = "Each node now, with its GPUs in use and free by type")
    public Report<NodeRow, NodesTotal> nodes(
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("partition") @Nullable String partition,
            @QueryParam("node") @Nullable String only) {
        List<NodeRow> rows = new ArrayList<>();
        for (String name : scopes.forNodes(cluster)) {
            boolean stale = clusters.isStale(name);
            clusters.nodes(name).stream()
                    .filter(node -> partition == null || node.partitions().contains(partition))
                    .filter(node -> only == null || node.name().equals(only))
                    .forEach(node -> rows.add(row(node, stale)));
        }
        return new Report<>(
                rows,
                new NodesTotal(
                        rows.size(),
                        rows.stream().mapToLong(NodeRow::cpus).sum(),
                        rows.stream().anyMatch(row -> row.allocatedCpus() == null)
                                ? null
                                : rows.stream()
                                        .mapToLong(row -> requireNonNull(row.allocatedCpus()))
                                        .sum(),
                        rows.stream().mapToLong(NodeRow::gpus).sum(),
                        sum(rows, NodeRow::gpuTypes),
                        sum(rows, NodeRow::gpusInUse),
                        sum(rows, NodeRow::gpusFree)));
    }

    private static NodeRow row(ClusterFact.Node node, boolean stale) {
        boolean known = node.hasState();
        Map<String, Integer> inUse = known ? node.allocatedGpus() : null;
        return new NodeRow(
                node.cluster(),
                node.name(),
                node.states(),
                node.partitions(),
                node.cpus(),
                known ? node.allocatedCpus() : null,
                node.memoryMib(),
                known ? node.allocatedMemoryMib() : null,
                node.gpus().values().stream().mapToInt(Integer::intValue).sum(),
                node.gpus(),
                inUse,
                inUse == null ? null : free(node, inUse),
                Shown.text(node.reason()),
                stale);
    }

    /** Null if the node has several types, and it is not known of which the used ones are. */
    private static @Nullable Map<String, Integer> free(ClusterFact.Node node, Map<String, Integer> inUse) {
        SortedMap<String, Integer> free = new TreeMap<>();
        node.gpus()
                .forEach((type, count) ->
                        free.put(type, node.takesJobs() ? Math.max(0, count - inUse.getOrDefault(type, 0)) : 0));
        return node.gpus().keySet().containsAll(inUse.keySet()) ? free : null;
    }

    private static @Nullable Map<String, Integer> sum(
            List<NodeRow> rows, Function<NodeRow, @Nullable Map<String, Integer>> byType) {
        SortedMap<String, Integer> sums = new TreeMap<>();
        for (NodeRow row : rows) {
            Map<String, Integer> counts = byType.apply(row);
            if (counts == null) {
                return null;
            }
            counts.forEach((type, count) -> sums.merge(type, count, Integer::sum));
        }
        return sums;
    }
}
