package io.sluice.kit.cluster;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Tells the runs that have vanished: no end is known, but a later poll of the controller no longer listed their job.
 * Either slurmdbd's record is on its way, or the controller lost the job. For one thread.
 */
public final class Presence {
    private record Listed(long at, Set<Long> jobIds) {}

    private final Clusters clusters;
    private final Map<String, Listed> byCluster = new HashMap<>();

    Presence(Clusters clusters) {
        this.clusters = clusters;
    }

    public boolean hasVanished(Run run) {
        return run.end() == null && hasVanished(run.cluster(), run.jobId(), run.seenAt());
    }

    /** For a run that has not ended. */
    public boolean hasVanished(String cluster, long jobId, long seenAt) {
        Listed listed = byCluster.computeIfAbsent(
                cluster,
                name -> new Listed(
                        clusters.fact(name, ClusterFact.Poll.class)
                                .map(ClusterFact.Poll::at)
                                .orElse(0L),
                        clusters.fact(name, ClusterFact.Queue.class)
                                .map(ClusterFact.Queue::jobIds)
                                .orElse(Set.of())));
        return seenAt < listed.at() && !listed.jobIds().contains(jobId);
    }
}
