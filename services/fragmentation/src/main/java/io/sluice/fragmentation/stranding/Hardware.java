package io.sluice.fragmentation.stranding;

import io.sluice.contracts.ClusterFact;
import io.sluice.formats.grammar.Gres;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a node has for jobs. Nodes that are alike have equal values.
 *
 * @param cards its whole GPUs, by type
 * @param gpus their sum
 * @param devices those and its MIG slices
 */
public record Hardware(
        List<String> partitions,
        long cpus,
        int threadsPerCore,
        long memoryMib,
        SortedMap<String, Integer> cards,
        int gpus,
        int devices) {
    public static Hardware of(ClusterFact.Node node) {
        SortedMap<String, Integer> cards = node.gpus();
        if (cards.keySet().stream().anyMatch(Gres::isSlice)) {
            cards = new TreeMap<>(cards);
            cards.keySet().removeIf(Gres::isSlice);
        }
        return new Hardware(
                node.partitions(),
                node.cpus() - node.systemCpus(),
                node.scheduling().threadsPerCore(),
                node.memoryMib() - node.systemMemoryMib(),
                cards,
                sum(cards),
                sum(node.gpus()));
    }

    /** Of any type, if that is empty. */
    public int gpus(String type) {
        return type.isEmpty() ? gpus : cards.getOrDefault(type, 0);
    }

    /** What a job that asks for so many CPUs gets: whole cores. */
    public long wholeCores(long asked) {
        return (asked + threadsPerCore - 1) / threadsPerCore * threadsPerCore;
    }

    /**
     * Spreads a count of cards over the types, so that the parts add up to it.
     *
     * @param room how many each type can take
     */
    public static SortedMap<String, Integer> spread(int count, SortedMap<String, Integer> room) {
        SortedMap<String, Integer> parts = new TreeMap<>();
        int left = count;
        for (Map.Entry<String, Integer> type : room.entrySet()) {
            int part = Math.min(left, type.getValue());
            parts.put(type.getKey(), part);
            left -= part;
        }
        return parts;
    }

    /** The cards that are left by type. Those in use whose type is not told are taken from the first types. */
    public SortedMap<String, Integer> idle(int inUse, Map<String, Integer> byType) {
        SortedMap<String, Integer> left = new TreeMap<>(cards);
        left.replaceAll((type, count) -> Math.max(0, count - byType.getOrDefault(type, 0)));
        int wanted = gpus - inUse;
        return spread(wanted, sum(left) >= wanted ? left : cards);
    }

    public static int sum(Map<String, Integer> byType) {
        int sum = 0;
        for (int count : byType.values()) {
            sum += count;
        }
        return sum;
    }
}
