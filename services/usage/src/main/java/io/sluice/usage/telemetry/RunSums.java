package io.sluice.usage.telemetry;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Tres;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run's sums, with one for each of its nodes and GPUs.
 *
 * @param nodes how many it holds
 */
record RunSums(List<JobUse> hosts, List<JobUses.OnNode> eachGpu, long nodes) {

    /** A GPU that was measured for less of the time than the others can have worked unseen. */
    private static final double ENOUGH_MEASURED = 0.95;

    static RunSums of(Run run, List<JobUses.OnNode> found) {
        Map<List<Object>, JobUses.OnNode> joined = new LinkedHashMap<>();
        found.forEach(one -> joined.merge(
                List.of(one.node(), one.use().key().gpu()),
                one,
                (first, next) -> new JobUses.OnNode(first.node(), first.use().and(next.use()))));
        List<JobUse> hosts = joined.values().stream()
                .map(JobUses.OnNode::use)
                .filter(use -> !use.key().isGpu())
                .toList();
        return new RunSums(
                hosts,
                joined.values().stream().filter(one -> one.use().key().isGpu()).toList(),
                Math.max(Math.max(1, run.recorded().count(Tres.NODE)), hosts.size()));
    }

    List<JobUse> gpus() {
        return eachGpu.stream().map(JobUses.OnNode::use).toList();
    }

    /** Samples tell only if they are of all its nodes, as those need not be alike. */
    @Nullable
    Double busyCpus() {
        return hosts.stream().filter(host -> host.measuredSeconds() > 0).count() < nodes
                ? null
                : hosts.stream()
                        .mapToDouble(host -> host.work() / host.measuredSeconds())
                        .sum();
    }

    @Nullable
    Long peakMib() {
        return hosts.stream().filter(host -> host.peakMib() != null).count() < nodes
                ? null
                : whole(Tally.of(hosts, JobUse::peakMib).sum());
    }

    long gpuSeconds() {
        return gpus().stream().mapToLong(JobUse::measuredSeconds).sum();
    }

    double busyGpuSeconds() {
        return gpus().stream().mapToDouble(JobUse::work).sum();
    }

    @Nullable
    Double gpuJoules() {
        return Tally.of(gpus(), JobUse::joules).sum();
    }

    @Nullable
    Double cpuJoules() {
        return Tally.of(hosts, JobUse::joules).sum();
    }

    Sampled sampled(long summedAt) {
        long longest = gpus().stream().mapToLong(JobUse::measuredSeconds).max().orElse(0);
        List<JobUse> unused = gpus().stream()
                .filter(gpu -> gpu.measuredSeconds() > 0
                        && gpu.idleSeconds() == gpu.measuredSeconds()
                        && gpu.measuredSeconds() >= ENOUGH_MEASURED * longest)
                .toList();
        return new Sampled(
                summedAt,
                hosts.size() < nodes
                        ? 0
                        : hosts.stream()
                                .mapToLong(JobUse::measuredSeconds)
                                .min()
                                .orElse(0),
                busyCpus(),
                peakMib() == null
                        ? null
                        : Long.valueOf(nodes
                                * hosts.stream()
                                        .mapToLong(host -> requireNonNullElse(host.peakMib(), 0L))
                                        .max()
                                        .orElse(0)),
                hosts.stream()
                        .filter(host -> host.work() < Sampled.IDLE_CPUS * host.measuredSeconds())
                        .count(),
                gpuSeconds(),
                busyGpuSeconds(),
                unused.size(),
                unused.stream().mapToLong(JobUse::measuredSeconds).sum(),
                whole(Tally.of(gpus(), JobUse::peakMib).most()),
                gpuJoules(),
                cpuJoules());
    }

    private static @Nullable Long whole(@Nullable Double mib) {
        return mib == null ? null : Math.round(mib);
    }
}
