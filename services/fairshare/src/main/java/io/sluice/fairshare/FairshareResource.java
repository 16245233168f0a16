package io.sluice.fairshare;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.ClusterFact;
import io.sluice.fairshare.tree.FairTree;
import io.sluice.fairshare.tree.Share;
import io.sluice.fairshare.usage.RawUsage;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/fairshare")
@Authenticated
public class FairshareResource {
    /** The sum of the rows that no other row includes. */
    public record FairshareTotal(long rawUsage) {}

    private final RawUsage usage;
    private final Clusters clusters;
    private final Scopes scopes;

    FairshareResource(RawUsage usage, Clusters clusters, Scopes scopes) {
        this.usage = usage;
        this.clusters = clusters;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "Fair Tree as it stands now, as sshare -l shows it")
    public Report<Share, FairshareTotal> fairshare(@QueryParam("cluster") @Nullable String cluster) {
        Scope scope = scopes.forFairshare();
        List<ClusterFact.Associations> trees = clusters.all(ClusterFact.Associations.class).stream()
                .filter(tree -> cluster == null || cluster.equals(tree.cluster()))
                .toList();
        if (trees.isEmpty()) {
            throw Problem.notFound("fairshare needs the associations of " + requireNonNullElse(cluster, "a cluster")
                    + "; follow it, or import the file of 'sacctmgr dump'");
        }
        Map<String, List<FairTree.Used>> used = usage.now(Instant.now());
        List<Share> rows = trees.stream()
                .flatMap(
                        tree -> FairTree.shares(
                                tree.cluster(), tree.associations(), used.getOrDefault(tree.cluster(), List.of()))
                                .stream())
                .filter(share -> scope.sees(share.cluster(), share.account(), requireNonNullElse(share.user(), "")))
                .toList();
        return new Report<>(
                rows,
                new FairshareTotal(rows.stream()
                        .filter(share -> isTopmost(share, scope))
                        .mapToLong(Share::rawUsage)
                        .sum()));
    }

    private static boolean isTopmost(Share share, Scope scope) {
        String above = share.user() == null ? share.parent() : share.account();
        return above == null || !scope.covers(share.cluster(), above);
    }
}
