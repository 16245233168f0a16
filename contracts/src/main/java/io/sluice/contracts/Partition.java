package io.sluice.contracts;

import java.util.Map;

/**
 * A partition of a cluster.
 *
 * @param billingWeights its TRESBillingWeights; empty if it has none
 */
public record Partition(String billingWeights, long nodes, long cpus, Allotment allotment, Precedence precedence) {
    /**
     * How its jobs rank.
     *
     * @param tier PriorityTier: jobs of a higher one go first, whatever their priority
     * @param tres all that it has, as far as the source tells
     */
    public record Precedence(long jobFactor, long tier, Tres tres) {
        public static final Precedence NONE = new Precedence(0, 0, Tres.NONE);
    }

    /**
     * What its jobs are given, whatever they ask for. An amount that is unset, or that the source does not tell, is zero.
     *
     * @param cpusPerGpu DefCpuPerGPU; likewise the three defaults of memory
     * @param wholeNodes OverSubscribe=EXCLUSIVE
     */
    public record Allotment(
            long cpusPerGpu,
            long memoryMibPerGpu,
            long memoryMibPerCpu,
            long memoryMibPerNode,
            long maxCpusPerNode,
            boolean wholeNodes) {
        public static final Allotment NONE = new Allotment(0, 0, 0, 0, 0, false);
    }

    /** None for a partition that is not known. */
    public static Allotment allotment(Map<String, Partition> byName, String name) {
        Partition partition = byName.get(name);
        return partition == null ? Allotment.NONE : partition.allotment;
    }
}
