package io.sluice.fragmentation.advice;

import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Job;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.replay.Weighting;
import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The remedies that are worth a replay on a fleet. Each family sets one thing, to one of a few values. */
final class Candidates {
    static final List<Integer> TOLERANCE_PERCENTS = List.of(100, 120, 150, 200, 300);

    /** Of what a partition's leanest node has for each GPU, so that every node can still give it to all its GPUs. */
    private static final List<Integer> DEFAULT_PERCENTS = List.of(50, 100);

    /** Of the CPUs per GPU that the GPU jobs had. */
    private static final List<Integer> HELD_BACK_PERCENTILES = List.of(10, 50, 90);

    /** A default is no lower than what this many in a hundred of the jobs that rely on it were measured to use. */
    private static final int MEMORY_PERCENTILE = 99;

    private final Fleet fleet;
    private final List<Job> jobs;
    private final Map<String, List<Job>> gpuJobs;

    private Candidates(Fleet fleet, List<Job> jobs) {
        this.fleet = fleet;
        this.jobs = jobs;
        this.gpuJobs = jobs.stream()
                .filter(job -> shape(job).gpus() > 0)
                .collect(Collectors.groupingBy(job -> shape(job).partition()));
    }

    /** Some families are empty, as nothing of their kind applies. */
    static List<List<UnaryOperator<Remedies>>> of(Fleet fleet, List<Job> jobs) {
        Candidates all = new Candidates(fleet, jobs);
        return List.of(
                family(TOLERANCE_PERCENTS.stream(), Remedies::withCpuTolerance),
                family(TOLERANCE_PERCENTS.stream(), Remedies::withMemoryTolerance),
                family(all.weightings(), Remedies::with),
                family(
                        DEFAULT_PERCENTS.stream().map(percent -> all.defaults(Hardware::cpus, percent, jobsThere -> 1)),
                        Remedies::withCpusPerGpu),
                family(
                        DEFAULT_PERCENTS.stream()
                                .map(percent -> all.defaults(Hardware::memoryMib, percent, Candidates::memoryNeeded)),
                        Remedies::withMemoryMibPerGpu),
                family(
                        HELD_BACK_PERCENTILES.stream()
                                .map(all::heldBack)
                                .filter(one -> !one.equals(Remedies.HeldBack.NONE)),
                        Remedies::with));
    }

    private static <T> List<UnaryOperator<Remedies>> family(
            Stream<T> values, BiFunction<Remedies, T, Remedies> setter) {
        return values.distinct()
                .<UnaryOperator<Remedies>>map(value -> remedies -> setter.apply(remedies, value))
                .toList();
    }

    /** Those that order the nodes in another way than today, and than each other. */
    private Stream<Weighting> weightings() {
        Map<List<Integer>, Weighting> byOrder = new LinkedHashMap<>();
        for (Weighting weighting : Weighting.values()) {
            long[] weights = weighting.of(fleet);
            long[] steps = LongStream.of(weights).distinct().sorted().toArray();
            byOrder.putIfAbsent(
                    LongStream.of(weights)
                            .mapToObj(weight -> Arrays.binarySearch(steps, weight))
                            .toList(),
                    weighting);
        }
        return byOrder.values().stream().skip(1);
    }

    private Map<String, Long> defaults(
            ToLongFunction<Hardware> resource, int percent, ToLongFunction<List<Job>> atLeast) {
        Map<String, Long> byPartition = new TreeMap<>();
        gpuJobs.forEach((partition, jobsThere) -> {
            long leanest = fleet.gpuKinds(partition)
                    .mapToLong(kind -> resource.applyAsLong(kind) / kind.gpus())
                    .min()
                    .orElse(0);
            byPartition.put(partition, Math.max(atLeast.applyAsLong(jobsThere), leanest * percent / 100));
        });
        return byPartition;
    }

    private static long memoryNeeded(List<Job> jobsThere) {
        return Math.max(
                1,
                percentile(
                        jobsThere.stream()
                                .filter(job -> job.demand().usualMemory() && job.peakMemoryMib() > 0)
                                .mapToLong(
                                        job -> job.peakMemoryMib() / shape(job).gpus()),
                        MEMORY_PERCENTILE));
    }

    private Remedies.HeldBack heldBack(int percentile) {
        long cpusPerGpu = percentile(
                gpuJobs.values().stream()
                        .flatMap(List::stream)
                        .mapToLong(job -> shape(job).cpus() / shape(job).gpus()),
                percentile);
        Set<String> ofCpuJobs = jobs.stream()
                .map(Candidates::shape)
                .filter(shape -> shape.gpus() == 0)
                .map(Shape::partition)
                .collect(Collectors.toSet());
        if (ofCpuJobs.isEmpty()) {
            return Remedies.HeldBack.NONE;
        }
        if (fleet.canRestrictCores() && !Collections.disjoint(ofCpuJobs, gpuJobs.keySet())) {
            return new Remedies.HeldBack(Map.of(), cpusPerGpu);
        }
        Map<String, Long> most = new TreeMap<>();
        for (String partition : ofCpuJobs) {
            long left = fleet.gpuKinds(partition)
                    .mapToLong(kind -> kind.cpus() - cpusPerGpu * kind.gpus())
                    .min()
                    .orElse(0);
            if (left > 0 && !gpuJobs.containsKey(partition)) {
                most.put(partition, left);
            }
        }
        return new Remedies.HeldBack(most, 0);
    }

    /** Zero if there is no value. */
    private static long percentile(LongStream values, int percent) {
        long[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[(int) Math.ceil(sorted.length * percent / 100.0) - 1];
    }

    private static Shape shape(Job job) {
        return job.demand().shape();
    }
}
