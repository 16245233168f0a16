package io.sluice.contracts;

import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * slurm.conf's settings for fairshare and priority.
 *
 * @param multifactor false for priority/basic, under which jobs start in the order of their submission
 * @param flags PriorityFlags, in capitals
 * @param halfLifeSeconds zero for no decay
 * @param bootTime when slurmctld started, which is when its passes of decay began; zero if that is not known
 * @param weights by what follows PriorityWeight, in lower case; none is zero
 * @param tresWeights PriorityWeightTRES
 */
public record PrioritySettings(
        boolean multifactor,
        SortedSet<String> flags,
        long halfLifeSeconds,
        long passSeconds,
        long bootTime,
        ResetPeriod resetPeriod,
        long dampening,
        long maxAgeSeconds,
        boolean favorsSmall,
        SortedMap<String, Long> weights,
        String tresWeights) {
    public static final PrioritySettings DEFAULTS = new PrioritySettings(
            true, new TreeSet<>(), 7 * 86_400L, 300, 0, ResetPeriod.NONE, 1, 7 * 86_400L, false, new TreeMap<>(), "");

    /** PriorityUsageResetPeriod. */
    public enum ResetPeriod {
        NONE,
        NOW,
        DAILY,
        WEEKLY,
        MONTHLY,
        QUARTERLY,
        YEARLY
    }

    public long weight(String factor) {
        return weights.getOrDefault(factor, 0L);
    }
}
