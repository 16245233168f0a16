package io.sluice.formats.scontrol;

import io.sluice.contracts.Partition;
import io.sluice.formats.text.Pairs;

/** Reads what a partition gives its jobs, from its line of slurm.conf or its record of scontrol. */
public final class Allotments {
    private Allotments() {}

    /** The two defaults by GPU stand alone in slurm.conf, and elsewhere in a list such as this. */
    public static long jobDefault(String list, String key) {
        return amount(new Pairs(list.replace(',', ' ')), key);
    }

    static Partition.Allotment of(Pairs partition) {
        String list = partition.text("JobDefaults");
        return new Partition.Allotment(
                Math.max(amount(partition, "DefCpuPerGPU"), jobDefault(list, "DefCpuPerGPU")),
                Math.max(amount(partition, "DefMemPerGPU"), jobDefault(list, "DefMemPerGPU")),
                amount(partition, "DefMemPerCPU"),
                amount(partition, "DefMemPerNode"),
                amount(partition, "MaxCPUsPerNode"),
                partition.text("OverSubscribe").equalsIgnoreCase("EXCLUSIVE"));
    }

    /** Zero for UNLIMITED too. */
    private static long amount(Pairs pairs, String key) {
        return pairs.text(key).matches("\\d{1,12}") ? pairs.count(key) : 0;
    }
}
