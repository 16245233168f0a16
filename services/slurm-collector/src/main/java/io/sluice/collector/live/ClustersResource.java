package io.sluice.collector.live;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Role;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/clusters")
@RolesAllowed(Role.ADMIN)
public class ClustersResource {
    /**
     * A followed cluster. What only polls give is null without them.
     *
     * @param historySince back to when slurmdbd has been read
     * @param backfilling whether earlier history is still being read, so that totals are still growing
     * @param unrepaired how many differences from slurmdbd the last daily reconciliation left
     * @param failure why a source fails, if one does
     */
    public record ClusterRow(
            String cluster,
            List<String> sources,
            @Nullable Instant lastPoll,
            boolean stale,
            @Nullable Instant historySince,
            boolean backfilling,
            @Nullable Instant lastReconciled,
            @Nullable Long unrepaired,
            @Nullable String failure) {}

    public record ClustersTotal(int clusters) {}

    private final Site site;
    private final Followers followers;
    private final Clusters clusters;

    ClustersResource(Site site, Followers followers, Clusters clusters) {
        this.site = site;
        this.followers = followers;
        this.clusters = clusters;
    }

    @GET
    @Operation(summary = "The clusters that are followed, and how fresh their data is")
    public Report<ClusterRow, ClustersTotal> clusters() {
        List<ClusterRow> rows = site.clusters().stream()
                .filter(Site.Cluster::isFollowed)
                .map(this::row)
                .toList();
        return new Report<>(rows, new ClustersTotal(rows.size()));
    }

    private ClusterRow row(Site.Cluster cluster) {
        String name = cluster.name();
        List<String> sources = Stream.of(
                        cluster.slurmrestd() == null ? "" : "slurmrestd",
                        cluster.commands() == null ? "" : "commands",
                        cluster.jobcomp() == null ? "" : "jobcomp")
                .filter(source -> !source.isEmpty())
                .toList();
        String failure = followers.failure(name).orElse(null);
        Followed polled = followers.polled().get(name);
        if (polled == null) {
            return new ClusterRow(name, sources, null, failure != null, null, false, null, null, failure);
        }
        Progress.State progress = polled.progress().state();
        return new ClusterRow(
                name,
                sources,
                Shown.time(clusters.fact(name, ClusterFact.Poll.class)
                        .map(ClusterFact.Poll::at)
                        .orElse(null)),
                clusters.isStale(name),
                Shown.time(progress.since()),
                progress.since() > Backfill.goal(polled),
                Shown.time(progress.unrepaired() == null ? null : progress.reconciledAt()),
                progress.unrepaired(),
                failure);
    }
}
