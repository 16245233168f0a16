package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;

/** The latest word on one part of a cluster. Each has its own key on a compacted topic. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = ClusterFact.Node.class, name = "node"),
    @JsonSubTypes.Type(value = ClusterFact.Partitions.class, name = "partitions"),
    @JsonSubTypes.Type(value = ClusterFact.UsageFactors.class, name = "qos"),
    @JsonSubTypes.Type(value = ClusterFact.Associations.class, name = "associations"),
    @JsonSubTypes.Type(value = ClusterFact.Coordinators.class, name = "coordinators"),
    @JsonSubTypes.Type(value = ClusterFact.Poll.class, name = "poll")
})
public sealed interface ClusterFact {
    String cluster();

    default String key() {
        return key(cluster(), getClass());
    }

    static String key(String cluster, Class<? extends ClusterFact> kind) {
        return cluster + "/" + kind.getSimpleName().toLowerCase(Locale.ROOT);
    }

    /**
     * A compute node.
     *
     * @param states Slurm's base state and flags, in capitals
     * @param gpus whole cards; MIG slices and shards are left out
     */
    record Node(
            String cluster,
            String name,
            List<String> states,
            List<String> partitions,
            int cpus,
            int allocatedCpus,
            long memoryMib,
            long allocatedMemoryMib,
            SortedMap<String, Integer> gpus,
            SortedMap<String, Integer> allocatedGpus)
            implements ClusterFact {
        @Override
        public String key() {
            return ClusterFact.key(cluster, Node.class) + "/" + name;
        }
    }

    /** The TRESBillingWeights of every partition that the cluster has had; empty text where it has none. */
    record Partitions(String cluster, SortedMap<String, String> billingWeights) implements ClusterFact {}

    /** The UsageFactor of every QOS that the cluster has had. */
    record UsageFactors(String cluster, SortedMap<String, BigDecimal> byQos) implements ClusterFact {}

    /** The whole account tree in one record, so that nobody sees half of a change. */
    record Associations(String cluster, List<Association> associations) implements ClusterFact {}

    record Coordinators(String cluster, SortedMap<String, List<String>> usersByAccount) implements ClusterFact {}

    /** Follows the facts of a poll: they were all true at this time, in seconds since 1970. */
    record Poll(String cluster, long at, long intervalSeconds) implements ClusterFact {
        /** Whether several polls have failed since. */
        public boolean staleAt(Instant now) {
            return now.getEpochSecond() - at > Math.max(60, 3 * intervalSeconds);
        }
    }
}
