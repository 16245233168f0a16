package io.sluice.contracts;

import java.util.List;
import java.util.Objects;

/** Samples from agents and exporters, in any order and any number of times. All of a node's travel on one partition. */
public record Samples(List<OfNode> nodes) {
    /** Some of one node's. */
    public record OfNode(String cluster, String node, List<NodeSample> samples) {
        public int partition() {
            return Math.floorMod(node.hashCode(), Topic.SAMPLES.partitions());
        }
    }

    /**
     * What an agent posts.
     *
     * @param sentAt by the clock that its samples go by
     */
    public record Batch(String node, long sentAt, List<NodeSample> samples) {
        public Batch {
            if (node == null || samples == null || samples.stream().anyMatch(Objects::isNull)) {
                throw new IllegalArgumentException("a batch needs its node, and a list of samples");
            }
        }
    }

    /**
     * The answer to a batch.
     *
     * @param now Sluice's time in seconds since 1970, by which the agent sets its own
     * @param taken false if the agent's clock is too far off, and must be set first
     */
    public record Receipt(long now, boolean taken) {}
}
