package io.sluice.fragmentation.live;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ClusterFact;
import io.sluice.fragmentation.runs.RunFollower;
import io.sluice.fragmentation.stranding.Survey;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import jakarta.inject.Singleton;

/** Surveys a cluster as it is last known. */
@Startup
@Singleton
public class Surveys {
    private final Clusters clusters;
    private final RunFollower runs;

    Surveys(Clusters clusters, RunFollower runs) {
        this.clusters = clusters;
        this.runs = runs;
        clusters.announceOn(ClusterFact.class, "gpus", "scatter");
    }

    public Survey of(String cluster) {
        RunFollower.Present present = runs.present(cluster);
        Presence presence = clusters.presence();
        return new Survey(
                clusters.nodes(cluster),
                clusters.partitions(cluster),
                present.runs().stream()
                        .filter(run -> !presence.hasVanished(run))
                        .toList(),
                present.mix());
    }
}
