package io.sluice.usage.telemetry;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.site.Site;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How well a run used what it held. What was not measured is null. CPU and memory are Slurm's own figures once it has them, as in seff, and until then the samples'.
 *
 * @param cpuPercent CPU time over that of the CPUs which it held
 * @param memoryPercent the peak over what it held
 * @param gpuPercent the mean utilisation of its GPUs, while that was measured
 * @param gpuMemoryPercent the peak of its fullest GPU
 * @param idleGpuHours in which a GPU was measured to do nothing
 * @param cpuEnergyKwh its part, by CPU time, of the energy of the processors and their memory
 * @param co2Kg of the energy that was measured
 * @param sampledPercent the part of its nodes' time that samples cover
 * @param gpuSampledPercent the part of its GPUs' time for which their utilisation is known
 */
public record RunUse(
        @Nullable BigDecimal cpuPercent,
        @Nullable BigDecimal memoryPercent,
        @Nullable BigDecimal gpuPercent,
        @Nullable BigDecimal gpuMemoryPercent,
        @Nullable BigDecimal idleGpuHours,
        @Nullable BigDecimal gpuEnergyKwh,
        @Nullable BigDecimal cpuEnergyKwh,
        @Nullable BigDecimal co2Kg,
        @Nullable BigDecimal sampledPercent,
        @Nullable BigDecimal gpuSampledPercent,
        List<GpuUse> eachGpu) {
    public static final RunUse HIDDEN =
            new RunUse(null, null, null, null, null, null, null, null, null, null, List.of());

    private static final double JOULES_A_KWH = 3.6e6;

    /** One of the run's GPUs, such as 0, or 0.3 for a MIG slice. */
    public record GpuUse(
            String node,
            String gpu,
            @Nullable BigDecimal percent,
            @Nullable BigDecimal idlePercent,
            @Nullable Long peakMemoryMib,
            @Nullable Long memoryTotalMib) {}

    static RunUse of(Run run, List<JobUses.OnNode> found, Site.Telemetry settings) {
        RunSums sums = RunSums.of(run, found);
        List<JobUse> hosts = sums.hosts();
        List<JobUse> gpus = sums.gpus();
        // A run that goes on is seen less often than it is sampled.
        long seconds = run.end() != null || run.start() == null
                ? run.wallSeconds()
                : Math.max(
                                run.lastHeld(),
                                found.stream()
                                        .mapToLong(one -> one.use().last())
                                        .max()
                                        .orElse(0))
                        - run.start();
        long gpuSeconds = sums.gpuSeconds();
        Double gpuJoules = sums.gpuJoules();
        Double cpuJoules = sums.cpuJoules();
        return new RunUse(
                cpuPercent(run, sums),
                Tally.percent(peakMib(run, sums), run.recorded().count(Tres.MEMORY)),
                Tally.percent(sums.busyGpuSeconds(), gpuSeconds),
                gpus.stream()
                        .flatMap(gpu -> Stream.ofNullable(Tally.percent(gpu.peakMib(), gpu.totalMib())))
                        .max(Comparator.naturalOrder())
                        .orElse(null),
                gpuSeconds == 0
                        ? null
                        : Tally.rounded(
                                gpus.stream().mapToLong(JobUse::idleSeconds).sum() / 3600.0, 4),
                kwh(gpuJoules, 1),
                kwh(cpuJoules, 1),
                co2Kg(gpuJoules, cpuJoules, settings),
                covered(hosts.stream().mapToLong(JobUse::seconds).sum(), sums.nodes() * seconds),
                covered(gpuSeconds, Math.max(run.allocated().gpus(), gpus.size()) * seconds),
                sums.eachGpu().stream()
                        .map(one -> new GpuUse(
                                one.node(),
                                one.use().key().label(),
                                Tally.percent(one.use().work(), one.use().measuredSeconds()),
                                Tally.percent(one.use().idleSeconds(), one.use().measuredSeconds()),
                                one.use().peakMib(),
                                one.use().totalMib()))
                        .toList());
    }

    private static @Nullable BigDecimal cpuPercent(Run run, RunSums sums) {
        Long millis = run.extras().cpuMillis();
        return run.end() != null && millis != null
                ? Tally.percent(millis / 1000.0, run.cpuSeconds())
                : Tally.percent(sums.busyCpus(), run.recorded().cpus());
    }

    private static @Nullable Number peakMib(Run run, RunSums sums) {
        Long kib = run.extras().peakMemoryKib();
        if (run.end() != null && kib != null) {
            return kib / 1024.0;
        }
        return sums.peakMib();
    }

    static @Nullable BigDecimal covered(long sampled, long held) {
        return Tally.percent(Math.min(sampled, held), held);
    }

    static @Nullable BigDecimal co2Kg(@Nullable Double gpuJoules, @Nullable Double cpuJoules, Site.Telemetry settings) {
        Double grams = settings.gramsCo2PerKwh();
        return grams == null || (gpuJoules == null && cpuJoules == null)
                ? null
                : kwh(
                        requireNonNullElse(gpuJoules, 0.0) + requireNonNullElse(cpuJoules, 0.0),
                        settings.pue() * grams / 1000);
    }

    static @Nullable BigDecimal kwh(@Nullable Double joules, double times) {
        return joules == null ? null : Tally.rounded(joules / JOULES_A_KWH * times, 6);
    }
}
