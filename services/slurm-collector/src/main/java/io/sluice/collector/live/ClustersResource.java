package io.sluice.collector.live;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Role;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/clusters")
@RolesAllowed(Role.ADMIN)
public class ClustersResource {
    /**
     * A followed cluster.
     *
     * @param failure why the last poll failed, if it did
     */
    public record ClusterRow(
            String cluster,
            @Nullable Instant lastPoll,
            boolean stale,
            @Nullable String failure) {}

    public record ClustersTotal(int clusters) {}

    private final Followers followers;
    private final Clusters clusters;

    ClustersResource(Followers followers, Clusters clusters) {
        this.followers = followers;
        this.clusters = clusters;
    }

    @GET
    @Operation(summary = "The clusters that are followed, and how fresh their data is")
    public Report<ClusterRow, ClustersTotal> clusters() {
        List<ClusterRow> rows = followers.names().stream().map(this::row).toList();
        return new Report<>(rows, new ClustersTotal(rows.size()));
    }

    private ClusterRow row(String cluster) {
        Optional<ClusterFact.Poll> poll = clusters.fact(cluster, ClusterFact.Poll.class);
        return new ClusterRow(
                cluster,
                poll.map(last -> Instant.ofEpochSecond(last.at())).orElse(null),
                clusters.isStale(cluster),
                followers.failure(cluster).orElse(null));
    }
}
