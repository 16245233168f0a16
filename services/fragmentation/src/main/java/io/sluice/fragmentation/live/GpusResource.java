package io.sluice.fragmentation.live;

import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.ledger.Dimension;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/gpus")
@Authenticated
public class GpusResource {
    private final Clusters clusters;
    private final Surveys surveys;
    private final Scopes scopes;

    GpusResource(Clusters clusters, Surveys surveys, Scopes scopes) {
        this.clusters = clusters;
        this.surveys = surveys;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "GPUs now: allocated, free, stranded and unavailable")
    public Report<GpuTable.GpuRow, GpuTable.GpuTotal> gpus(
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("partition") @Nullable String partition,
            @QueryParam("node") @Nullable String node,
            @Parameter(description = "Any of node (the default), partition, gpuType and cluster, with commas between")
                    @QueryParam("by")
                    @Nullable
                    String by) {
        Scope scope = scopes.forQueue();
        GpuTable table = new GpuTable(Dimension.listed(by, GpuTable.DIMENSIONS, Dimension.NODE), partition, node);
        for (String name : scopes.forNodes(cluster)) {
            table.add(
                    name, clusters.isStale(name), surveys.of(name), run -> scope.sees(name, run.account(), run.user()));
        }
        return table.report();
    }
}
