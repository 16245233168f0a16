package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;

/**
 * What all the samples of a run add up to. A figure of its nodes is null unless each of them gave it.
 *
 * @param summedAt in milliseconds since 1970; a later sum replaces an earlier one
 * @param seconds for which its least sampled node's CPU time is known
 * @param peakMemoryMib that of its fullest node, times its nodes
 * @param idleNodes those of its nodes on which it did nothing
 * @param gpuSeconds for which its GPUs' utilisation is known, added up
 * @param busyGpuSeconds those, times the utilisation from 0 to 1
 * @param unusedGpus those that no sample found busy
 * @param unusedGpuSeconds their part of {@code gpuSeconds}
 * @param cpuJoules of those of its nodes that measured any; likewise for its GPUs
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Sampled(
        long summedAt,
        long seconds,
        @Nullable Double busyCpus,
        @Nullable Long peakMemoryMib,
        long idleNodes,
        long gpuSeconds,
        double busyGpuSeconds,
        long unusedGpus,
        long unusedGpuSeconds,
        @Nullable Long peakGpuMemoryMib,
        @Nullable Double gpuJoules,
        @Nullable Double cpuJoules) {
    /** With fewer busy CPUs on a node, a job does nothing there. */
    public static final double IDLE_CPUS = 0.02;

    public boolean includesEndOf(Run run) {
        return run.end() == null || summedAt >= 1000 * run.end();
    }
}
