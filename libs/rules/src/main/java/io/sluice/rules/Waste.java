package io.sluice.rules;

/** What was held and not used. */
public record Waste(long cpuSeconds, long gpuSeconds, long memoryMibSeconds) {
    public static final Waste NONE = new Waste(0, 0, 0);

    public static Waste ofCpus(double cpus, long seconds) {
        return new Waste((long) (cpus * seconds), 0, 0);
    }

    public static Waste ofGpus(double gpuSeconds) {
        return new Waste(0, (long) gpuSeconds, 0);
    }

    public static Waste ofMemory(double mib, long seconds) {
        return new Waste(0, 0, (long) (mib * seconds));
    }

    /** The greater of each. */
    Waste atLeast(Waste other) {
        return new Waste(
                Math.max(cpuSeconds, other.cpuSeconds),
                Math.max(gpuSeconds, other.gpuSeconds),
                Math.max(memoryMibSeconds, other.memoryMibSeconds));
    }
}
