package io.sluice.fragmentation.stranding;

import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Gres;
import io.sluice.formats.grammar.HostList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What a GPU job needs on each of its nodes.
 *
 * @param partition for a waiting job, possibly several with commas between
 * @param gpuType empty if any will do
 */
public record Shape(String partition, String gpuType, int gpus, long cpus, long memoryMib) {
    /** By its allocation or, while it waits, its request. Empty unless that is of whole cards. */
    public static Optional<Shape> of(Run run) {
        Tres tres = amounts(run);
        if (tres.gpus() == 0 || tres.gpusByType().keySet().stream().anyMatch(Gres::isSlice)) {
            return Optional.empty();
        }
        long nodes = nodes(run);
        return Optional.of(new Shape(
                run.partition(),
                typeAskedFor(run),
                (int) Hold.part(tres.gpus(), 0, nodes),
                Hold.part(tres.cpus(), 0, nodes),
                Hold.part(tres.count(Tres.MEMORY), 0, nodes)));
    }

    public static long nodes(Run run) {
        long counted = amounts(run).count(Tres.NODE);
        return counted > 0 ? counted : Math.max(1, HostList.nodesOf(run).size());
    }

    public static String typeAskedFor(Run run) {
        SortedMap<String, Long> types = run.requested().gpusByType();
        return types.size() == 1 && !types.containsKey(Tres.UNTYPED) ? types.firstKey() : "";
    }

    public boolean mayUse(Hardware node) {
        return node.partitions().contains(partition)
                || (partition.contains(",") && !Collections.disjoint(node.partitions(), List.of(partition.split(","))));
    }

    public boolean fits(long freeCpus, long freeMemoryMib, Map<String, Integer> idleCards) {
        return fits(freeCpus, freeMemoryMib, usable(idleCards));
    }

    boolean fits(long freeCpus, long freeMemoryMib, int usableGpus) {
        return cpus <= freeCpus && memoryMib <= freeMemoryMib && gpus <= usableGpus;
    }

    /** How many of these cards are of a type that will do. */
    public int usable(Map<String, Integer> cards) {
        return gpuType.isEmpty() ? Hardware.sum(cards) : cards.getOrDefault(gpuType, 0);
    }

    private static Tres amounts(Run run) {
        return run.start() == null ? run.requested() : run.allocated();
    }
}
