package io.sluice.fragmentation.replay;

/**
 * What came of a period.
 *
 * @param lostGpuSeconds those stranded, and those free while jobs waited for as many
 * @param meanWaitSeconds a job that had not started by the period's end counts up to that
 * @param unable the jobs that no nodes could ever hold
 */
public record Outcome(
        long gpuSeconds,
        long usedGpuSeconds,
        long strandedGpuSeconds,
        long lostGpuSeconds,
        double meanWaitSeconds,
        long p95WaitSeconds,
        int unable) {}
