package io.sluice.formats.grammar;

/** Lines that advice gives, for a script or a shell. */
public final class Requests {
    /** What to ask for, over what was used. */
    public static final double HEADROOM = 1.25;

    public static final String ONE_CPU = "#SBATCH --nodes=1 --ntasks=1 --cpus-per-task=1";

    private Requests() {}

    public static String gpus(long nodes, long gpus) {
        return "#SBATCH " + (nodes == 1 ? "--gres=gpu:" : "--nodes=" + Math.min(nodes, gpus) + " --gpus=") + gpus;
    }

    /** sbatch refuses the two together, as it does those of the next. */
    public static String cpusPerGpu(long cpus) {
        return "#SBATCH --cpus-per-gpu=" + cpus + "  # in place of --cpus-per-task";
    }

    public static String memoryPerGpu(long mib) {
        return "#SBATCH --mem-per-gpu=" + mib + "M  # in place of --mem";
    }

    public static String memory(double mibANode) {
        return "#SBATCH " + memoryOption(mibANode);
    }

    /** Rounded up to GiB. */
    public static String memoryOption(double mibANode) {
        return "--mem=" + Math.max(1, (long) Math.ceil(mibANode / 1024)) + "G";
    }

    public static String time(long seconds) {
        return "#SBATCH --time=" + Durations.text(seconds);
    }

    public static String drain(String node, String reason) {
        return "scontrol update NodeName=" + node + " State=DRAIN Reason=" + reason;
    }
}
