package io.sluice.fragmentation.live;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.Run;
import io.sluice.fragmentation.stranding.Shape;
import io.sluice.fragmentation.stranding.Survey;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/scatter")
@Authenticated
public class ScatterResource {
    /**
     * One waiting job.
     *
     * @param gpuType null if any will do
     * @param freeGpus those of its partition and type
     * @param stale whether these are not the figures of a recent poll
     */
    public record ScatterRow(
            String cluster,
            String job,
            String user,
            String partition,
            Instant submit,
            long nodes,
            int gpusPerNode,
            @Nullable String gpuType,
            int freeGpus,
            int mostFreeOnANode,
            boolean stale) {}

    public record ScatterTotal(int jobs, long gpus) {}

    private final Clusters clusters;
    private final Surveys surveys;
    private final Scopes scopes;

    ScatterResource(Clusters clusters, Surveys surveys, Scopes scopes) {
        this.clusters = clusters;
        this.surveys = surveys;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "The waiting jobs that would fit in the free GPUs if those were on one node")
    public Report<ScatterRow, ScatterTotal> scatter(@QueryParam("cluster") @Nullable String cluster) {
        Scope scope = scopes.forQueue();
        List<ScatterRow> rows = new ArrayList<>();
        for (String name : scopes.forNodes(cluster)) {
            boolean stale = clusters.isStale(name);
            for (Survey.Scattered one : surveys.of(name).scatter()) {
                Run run = one.run();
                if (scope.sees(name, run.account(), run.user())) {
                    rows.add(new ScatterRow(
                            name,
                            run.job(),
                            run.user(),
                            run.partition(),
                            Instant.ofEpochSecond(run.submit()),
                            Shape.nodes(run),
                            one.shape().gpus(),
                            Shown.text(one.shape().gpuType()),
                            one.freeGpus(),
                            one.mostOnANode(),
                            stale));
                }
            }
        }
        return new Report<>(
                rows,
                new ScatterTotal(
                        rows.size(),
                        rows.stream()
                                .mapToLong(row -> row.nodes() * row.gpusPerNode())
                                .sum()));
    }
}
