package io.sluice.fragmentation.replay;

import io.sluice.fragmentation.stranding.Hardware;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changes to today's settings. Amounts by partition name only the partitions that change.
 *
 * @param cpusPerGpu DefCpuPerGPU
 * @param memoryMibPerGpu DefMemPerGPU
 */
public record Remedies(
        Exclusion exclusion,
        Weighting weighting,
        Map<String, Long> cpusPerGpu,
        Map<String, Long> memoryMibPerGpu,
        HeldBack heldBack) {
    public static final Remedies NONE =
            new Remedies(Exclusion.NONE, Weighting.AS_TODAY, Map.of(), Map.of(), HeldBack.NONE);

    /**
     * CPUs of GPU nodes that jobs without GPUs cannot get, by one of Slurm's two means.
     *
     * @param maxCpusPerNode MaxCPUsPerNode, for partitions of such jobs
     * @param restrictedCpusPerGpu RestrictedCoresPerGPU, in CPUs
     */
    public record HeldBack(Map<String, Long> maxCpusPerNode, long restrictedCpusPerGpu) {
        public static final HeldBack NONE = new HeldBack(Map.of(), 0);

        /** Rounded down, and no more than a GPU's share of the node. */
        public long restrictedCoresPerGpu(Hardware node) {
            return node.gpus() == 0
                    ? 0
                    : Math.min(restrictedCpusPerGpu, node.cpus() / node.gpus()) / node.threadsPerCore();
        }
    }

    public Remedies withCpuTolerance(int percent) {
        return with(new Exclusion(percent, exclusion.memoryPercent()));
    }

    public Remedies withMemoryTolerance(int percent) {
        return with(new Exclusion(exclusion.cpuPercent(), percent));
    }

    public Remedies with(Exclusion other) {
        return new Remedies(other, weighting, cpusPerGpu, memoryMibPerGpu, heldBack);
    }

    public Remedies with(Weighting other) {
        return new Remedies(exclusion, other, cpusPerGpu, memoryMibPerGpu, heldBack);
    }

    public Remedies withCpusPerGpu(Map<String, Long> other) {
        return new Remedies(exclusion, weighting, other, memoryMibPerGpu, heldBack);
    }

    public Remedies withMemoryMibPerGpu(Map<String, Long> other) {
        return new Remedies(exclusion, weighting, cpusPerGpu, other, heldBack);
    }

    public Remedies with(HeldBack other) {
        return new Remedies(exclusion, weighting, cpusPerGpu, memoryMibPerGpu, other);
    }

    /** Each change in a few words. */
    public List<String> changes() {
        return Stream.of(
                        exclusion.cpuPercent() == 0 ? "" : "CPU rule " + exclusion.cpuPercent() / 100.0,
                        exclusion.memoryPercent() == 0 ? "" : "memory rule " + exclusion.memoryPercent() / 100.0,
                        weighting == Weighting.AS_TODAY ? "" : "weights: " + weighting.label(),
                        setting("DefCpuPerGPU", cpusPerGpu.values()),
                        setting("DefMemPerGPU", memoryMibPerGpu.values()),
                        setting("MaxCPUsPerNode", heldBack.maxCpusPerNode().values()),
                        heldBack.restrictedCpusPerGpu() == 0
                                ? ""
                                : heldBack.restrictedCpusPerGpu() + " CPUs held back per GPU")
                .filter(change -> !change.isEmpty())
                .toList();
    }

    private static String setting(String key, Collection<Long> values) {
        return values.isEmpty()
                ? ""
                : values.stream()
                        .distinct()
                        .sorted()
                        .map(String::valueOf)
                        .collect(Collectors.joining("/", key + "=", ""));
    }
}
