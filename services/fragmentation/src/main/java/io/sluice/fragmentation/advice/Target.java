package io.sluice.fragmentation.advice;

import static java.util.Objects.requireNonNullElse;

import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.submit.Requirements;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The query parameters that say for which cluster Slurm's files are, and what they require of jobs. */
public class Target {
    @Parameter(description = "Needed if several have GPUs")
    @QueryParam("cluster")
    @Nullable
    String cluster;

    @Parameter(description = "What a job must state, with commas between: gpu, type, mem")
    @QueryParam("require")
    @Nullable
    String require;

    @Parameter(description = "The partitions in which it must, with commas between")
    @QueryParam("partition")
    @Nullable
    String partition;

    String cluster(Clusters clusters) {
        List<String> names = clusters.withNodes(cluster).stream()
                .filter(name -> fleet(clusters, name).size() > 0)
                .toList();
        if (names.isEmpty()) {
            throw Problem.notFound(
                    "no partition of " + requireNonNullElse(cluster, "any cluster") + " is known to have GPUs");
        }
        if (names.size() > 1) {
            throw Problem.badRequest("say which 'cluster': " + String.join(", ", names));
        }
        return names.get(0);
    }

    Requirements requirements(Fleet fleet) {
        if (partition != null && require == null) {
            throw Problem.badRequest("'partition' only says where 'require' holds");
        }
        try {
            return Requirements.parse(require, partition, fleet);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
    }

    static Fleet fleet(Clusters clusters, String name) {
        return new Fleet(clusters.nodes(name), clusters.partitions(name));
    }
}
