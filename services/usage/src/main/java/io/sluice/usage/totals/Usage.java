package io.sluice.usage.totals;

import java.math.BigInteger;

/**
 * What runs held while they were not suspended.
 *
 * @param runs those that started in the period, or were submitted in it and never started
 * @param billingSeconds by the whole number that Slurm recorded as billing=, which sreport counts
 * @param estimatedRuns those of them for which requested amounts stand in
 */
public record Usage(long runs, long cpuSeconds, long gpuSeconds, BigInteger billingSeconds, long estimatedRuns) {}
