package io.sluice.fragmentation.stranding;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/gpus")
@Authenticated
public class GpusResource {
    /**
     * One node.
     *
     * @param jobs those that strand its GPUs and that the caller may see
     * @param stale whether these are not the figures of a recent poll
     */
    public record GpuRow(
            String cluster,
            String node,
            Set<String> gpuTypes,
            @JsonUnwrapped Stranding gpus,
            List<String> jobs,
            boolean stale) {}

    public record GpuTotal(int total, int allocated, int free, int stranded, int unavailable) {}

    private final Clusters clusters;
    private final GpuNodes gpuNodes;
    private final Holders holders;
    private final Scopes scopes;

    GpusResource(Clusters clusters, GpuNodes gpuNodes, Holders holders, Scopes scopes) {
        this.clusters = clusters;
        this.gpuNodes = gpuNodes;
        this.holders = holders;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "Each node's GPUs now: allocated, free, stranded and unavailable")
    public Report<GpuRow, GpuTotal> gpus(@QueryParam("cluster") @Nullable String cluster) {
        Scope scope = scopes.forQueue();
        List<GpuRow> rows = scopes.forNodes(cluster).stream()
                .flatMap(name -> rows(name, scope))
                .toList();
        return new Report<>(
                rows,
                new GpuTotal(
                        sum(rows, Stranding::total),
                        sum(rows, Stranding::allocated),
                        sum(rows, Stranding::free),
                        sum(rows, Stranding::stranded),
                        sum(rows, Stranding::unavailable)));
    }

    private Stream<GpuRow> rows(String cluster, Scope scope) {
        boolean stale = clusters.isStale(cluster);
        List<GpuNodes.GpuNode> nodes = gpuNodes.of(cluster);
        Map<String, List<Holders.Holder>> held =
                holders.of(cluster, GpuNodes.stranded(nodes).keySet());
        return nodes.stream()
                .map(one -> new GpuRow(
                        cluster,
                        one.node().name(),
                        Stranding.cards(one.node().gpus()).keySet(),
                        one.gpus(),
                        held.getOrDefault(one.node().name(), List.of()).stream()
                                .filter(holder -> scope.sees(cluster, holder.account(), holder.user()))
                                .map(Holders.Holder::job)
                                .toList(),
                        stale));
    }

    private static int sum(List<GpuRow> rows, ToIntFunction<Stranding> count) {
        return rows.stream().map(GpuRow::gpus).mapToInt(count).sum();
    }
}
