package io.sluice.fragmentation.stranding;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shapes of a cluster's recent GPU jobs, and what follows from them. */
public final class JobMix {
    /** For how long a job counts as recent. */
    public static final int DAYS = 30;

    /** With fewer, a partition's small job is not learned. */
    private static final int ENOUGH_RUNS = 20;

    /** The small job asks for no more than nine in ten of the jobs do. */
    private static final int SMALL_PERCENT = 10;

    /** Of a partition; rarer ones are left out of the expected fragmentation. */
    private static final int COMMON_SHAPES = 200;

    private record Counted(Shape shape, long runs) {}

    private record OfPartition(List<Counted> common, long runs, Optional<SmallJob> small) {}

    private final Map<String, OfPartition> partitions = new HashMap<>();
    private final SmallJob fallback;

    public JobMix(Map<Shape, Long> runsByShape, SmallJob fallback) {
        this.fallback = fallback;
        runsByShape.entrySet().stream()
                .map(entry -> new Counted(entry.getKey(), entry.getValue()))
                .collect(Collectors.groupingBy(counted -> counted.shape().partition()))
                .forEach((name, shapes) -> partitions.put(name, learn(shapes)));
    }

    /** The smallest that any of these partitions has learned, or else the fallback. */
    public SmallJob smallJob(List<String> among) {
        return known(among)
                .flatMap(partition -> partition.small().stream())
                .reduce(SmallJob::orSmaller)
                .orElse(fallback);
    }

    /** Of these partitions, the one with the most GPU jobs; empty if there is none. */
    public String busiest(List<String> among) {
        return among.stream()
                .max(Comparator.comparingLong(name ->
                        known(List.of(name)).mapToLong(OfPartition::runs).sum()))
                .orElse("");
    }

    /**
     * The share of these partitions' jobs that could not start in what a node has left. Times its idle GPUs, this is the
     * node's fragmentation as Weng et al. define it (USENIX ATC 2023). With no jobs, the fallback is the only shape.
     */
    public double shareThatCannotStart(List<String> among, long cpus, long memoryMib, Map<String, Integer> idleCards) {
        long all = 0;
        long unfit = 0;
        int idle = Hardware.sum(idleCards);
        for (OfPartition partition : known(among).toList()) {
            for (Counted counted : partition.common()) {
                Shape shape = counted.shape();
                all += counted.runs();
                unfit += shape.fits(cpus, memoryMib, shape.gpuType().isEmpty() ? idle : shape.usable(idleCards))
                        ? 0
                        : counted.runs();
            }
        }
        return all > 0 ? (double) unfit / all : fallback.cpus() <= cpus && fallback.memoryMib() <= memoryMib ? 0 : 1;
    }

    private Stream<OfPartition> known(List<String> names) {
        return names.stream().map(partitions::get).filter(Objects::nonNull);
    }

    private static OfPartition learn(List<Counted> shapes) {
        long runs = shapes.stream().mapToLong(Counted::runs).sum();
        return new OfPartition(
                shapes.stream()
                        .sorted(Comparator.comparingLong((Counted counted) -> -counted.runs())
                                .thenComparingLong(counted -> counted.shape().cpus())
                                .thenComparingLong(counted -> counted.shape().memoryMib()))
                        .limit(COMMON_SHAPES)
                        .toList(),
                runs,
                runs < ENOUGH_RUNS
                        ? Optional.empty()
                        : Optional.of(new SmallJob(
                                small(shapes, runs, Shape::cpus), small(shapes, runs, Shape::memoryMib), true)));
    }

    private static long small(List<Counted> shapes, long runs, ToLongFunction<Shape> resource) {
        SortedMap<Long, Long> byAmount = new TreeMap<>();
        shapes.forEach(counted -> byAmount.merge(
                Math.max(
                        1,
                        resource.applyAsLong(counted.shape()) / counted.shape().gpus()),
                counted.runs(),
                Long::sum));
        long below = 0;
        for (Map.Entry<Long, Long> amount : byAmount.entrySet()) {
            below += amount.getValue();
            if (100 * below >= SMALL_PERCENT * runs) {
                return amount.getKey();
            }
        }
        return byAmount.lastKey();
    }
}
