package io.sluice.fragmentation.stranding;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.ClusterFact;
import io.sluice.formats.grammar.Gres;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * One node's GPUs at one moment.
 *
 * @param idleCards by type: those that are free, stranded or unavailable
 * @param culprits the runs that are over their share of what the node lacks, the furthest first
 */
public record NodeView(
        String name,
        Hardware hardware,
        Load load,
        SmallJob smallJob,
        Stranding gpus,
        SortedMap<String, Integer> idleCards,
        List<Hold> culprits) {
    /** As the controller has the node. The holds only name the culprits, and tell what an exclusive job asked for. */
    public static NodeView live(ClusterFact.Node node, Hardware hardware, List<Hold> holds, SmallJob small) {
        Map<String, Integer> inUse = new HashMap<>(requireNonNullElse(node.allocatedGpus(), Map.of()));
        inUse.keySet().removeIf(Gres::isSlice);
        Load held = sum(holds);
        // The run's record can lag the node's by a poll.
        boolean exclusive = held.exclusive() && node.allocatedCpus() >= hardware.cpus();
        Load load = new Load(
                node.allocatedCpus(),
                node.allocatedMemoryMib(),
                Math.min(Hardware.sum(inUse), exclusive ? held.gpus() : Integer.MAX_VALUE),
                exclusive || (node.scheduling().owned() && node.allocatedCpus() > 0));
        Stranding gpus = node.takesJobs() && node.allocatedGpus() != null
                ? Stranding.of(hardware, load, small)
                : Stranding.closed(hardware, load);
        return of(node.name(), hardware, load, small, gpus, inUse, holds);
    }

    /** From its runs alone. */
    public static NodeView past(String name, Hardware hardware, List<Hold> holds, SmallJob small) {
        Map<String, Integer> inUse = new HashMap<>();
        holds.forEach(hold -> hold.cards().forEach((type, count) -> inUse.merge(type, count, Integer::sum)));
        Load load = sum(holds);
        return of(name, hardware, load, small, Stranding.of(hardware, load, small), inUse, holds);
    }

    public static Load sum(List<Hold> holds) {
        Load load = Load.NONE;
        for (Hold hold : holds) {
            load = load.and(hold.load());
        }
        return load;
    }

    /** Whether it takes jobs, and has a GPU that none uses. */
    public boolean hasIdleGpus() {
        return gpus.free() + gpus.stranded() > 0;
    }

    public long cpusLeft() {
        return load.exclusive() ? 0 : hardware.cpus() - load.cpus();
    }

    public long memoryMibLeft() {
        return hardware.memoryMib() - load.memoryMib();
    }

    /** Which of the idle cards of a node with several types are the stranded ones is a convention: the first by name. */
    public SortedMap<String, Integer> strandedCards() {
        return Hardware.spread(gpus.stranded(), idleCards);
    }

    /** Whether a job could have started here if the node's jobs had kept to their share, and cannot now. */
    public boolean blocks(Shape shape) {
        int idle = hardware.devices() - gpus.allocated();
        return gpus.stranded() > 0
                && !shape.fits(cpusLeft(), memoryMibLeft(), idleCards)
                && shape.fits(
                        hardware.cpus() * idle / hardware.devices(),
                        hardware.memoryMib() * idle / hardware.devices(),
                        idleCards);
    }

    private static NodeView of(
            String name,
            Hardware hardware,
            Load load,
            SmallJob small,
            Stranding gpus,
            Map<String, Integer> inUse,
            List<Hold> holds) {
        Stranding.Cause cause = gpus.cause();
        List<Hold> culprits = cause == null
                ? List.of()
                : holds.stream()
                        .filter(hold -> hold.excess(hardware, cause) > 0)
                        .sorted(Comparator.comparingLong((Hold hold) -> -hold.excess(hardware, cause))
                                .thenComparingLong(hold -> hold.run().jobId()))
                        .toList();
        return new NodeView(name, hardware, load, small, gpus, hardware.idle(gpus.allocated(), inUse), culprits);
    }
}
