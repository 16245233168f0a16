package io.sluice.formats.scontrol;

import io.sluice.contracts.Partition;
import io.sluice.contracts.Tres;
import io.sluice.formats.text.Pairs;

/** Reads what a partition gives its jobs, from its line of slurm.conf or its record of scontrol. */
final class Allotments {
    private Allotments() {}

    /** The two defaults by GPU stand alone in slurm.conf, and in the list JobDefaults for scontrol. */
    static Partition.Allotment of(Pairs partition) {
        Pairs listed = new Pairs(partition.text("JobDefaults").replace(',', ' '));
        return new Partition.Allotment(
                Math.max(amount(partition, "DefCpuPerGPU"), amount(listed, "DefCpuPerGPU")),
                Math.max(amount(partition, "DefMemPerGPU"), amount(listed, "DefMemPerGPU")),
                amount(partition, "DefMemPerCPU"),
                amount(partition, "DefMemPerNode"),
                amount(partition, "MaxCPUsPerNode"),
                partition.text("OverSubscribe").equalsIgnoreCase("EXCLUSIVE"));
    }

    /** The old key Priority sets both numbers. */
    static Partition.Precedence precedence(Pairs partition) {
        long both = partition.has("Priority") ? amount(partition, "Priority") : 1;
        return new Partition.Precedence(
                partition.has("PriorityJobFactor") ? amount(partition, "PriorityJobFactor") : both,
                partition.has("PriorityTier") ? amount(partition, "PriorityTier") : both,
                partition.value("TRES", Tres::parse));
    }

    /** Zero for UNLIMITED too. */
    private static long amount(Pairs pairs, String key) {
        return pairs.text(key).matches("\\d{1,12}") ? pairs.count(key) : 0;
    }
}
