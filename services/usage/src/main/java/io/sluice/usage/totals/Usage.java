package io.sluice.usage.totals;

/**
 * What runs held while they were not suspended.
 *
 * @param runs those that started in the period, or were submitted in it and never started
 * @param estimatedRuns those of them for which requested amounts stand in
 */
public record Usage(long runs, long cpuSeconds, long gpuSeconds, long estimatedRuns) {}
