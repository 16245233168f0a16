package io.sluice.fragmentation.replay;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Partition;
import io.sluice.contracts.Run;
import io.sluice.formats.grammar.HostList;
import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.Hold;
import io.sluice.fragmentation.stranding.Load;
import io.sluice.fragmentation.stranding.Shape;
import java.util.List;
import java.util.Optional;

/**
 * A run as the replay knows it. Times are seconds.
 *
 * @param arrival when it became eligible
 * @param start when Slurm really started it, on these nodes
 * @param peakMemoryMib on each node; zero if it was not measured
 */
public record Job(
        Demand demand,
        long arrival,
        long start,
        long seconds,
        long limitSeconds,
        List<Integer> nodes,
        long peakMemoryMib) {
    private static final long NO_LIMIT_SECONDS = 365 * 86_400L;

    /** Empty for a runaway, and for a run that held parts of GPUs, or a node that is not of the fleet or could not hold it today. */
    public static Optional<Job> of(Run run, Fleet fleet) {
        List<Integer> nodes = HostList.nodesOf(run).stream().map(fleet::place).toList();
        if (run.start() == null || run.overdue() || run.wallSeconds() == 0 || nodes.isEmpty() || nodes.contains(-1)) {
            return Optional.empty();
        }
        Hardware first = fleet.hardware(nodes.get(0));
        Hold hold = Hold.of(run, 0, nodes.size(), first, fleet.partitions());
        Demand demand = demand(run, hold.load(), first, nodes.size(), fleet.allotment(run.partition()));
        if ((hold.devices() > 0 && Shape.of(run).isEmpty()) || !demand.fits(first)) {
            return Optional.empty();
        }
        return Optional.of(new Job(
                demand,
                Math.min(run.start(), Math.max(run.submit(), requireNonNullElse(run.eligible(), 0L))),
                run.start(),
                run.wallSeconds(),
                Math.max(run.wallSeconds(), requireNonNullElse(run.timeLimitSeconds(), NO_LIMIT_SECONDS)),
                nodes,
                requireNonNullElse(run.extras().peakMemoryKib(), 0L) / 1024 / nodes.size()));
    }

    public long end() {
        return start + seconds;
    }

    private static Demand demand(Run run, Load load, Hardware node, int nodes, Partition.Allotment given) {
        int gpus = load.gpus();
        boolean allMemory = load.memoryMib() >= node.memoryMib();
        boolean usualCpus = given.cpusPerGpu() > 0
                ? load.cpus() == node.wholeCores(given.cpusPerGpu() * gpus)
                : run.requested().cpus() == nodes && load.cpus() <= node.threadsPerCore();
        long usualMemoryMib = given.memoryMibPerGpu() > 0
                ? given.memoryMibPerGpu() * gpus
                : Math.max(given.memoryMibPerCpu() * load.cpus(), given.memoryMibPerNode());
        return new Demand(
                new Shape(
                        run.partition(), gpus == 0 ? "" : Shape.typeAskedFor(run), gpus, load.cpus(), load.memoryMib()),
                nodes,
                usualCpus,
                usualMemoryMib > 0 ? load.memoryMib() == usualMemoryMib : allMemory,
                load.exclusive(),
                allMemory);
    }
}
