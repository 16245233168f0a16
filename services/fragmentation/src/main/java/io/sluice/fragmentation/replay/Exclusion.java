package io.sluice.fragmentation.replay;

import io.sluice.fragmentation.stranding.Hardware;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The submit rule that keeps a GPU job off the nodes that it fits ill. The Lua module does the same in slurmctld.
 *
 * <p>A job's <i>strain</i> on a node is its CPUs per GPU over the node's, divided by the tolerance, or likewise for memory if
 * that is more. A node with a strain above one is excluded. If that would leave too few nodes that can hold the job, the
 * least strained ones stay. A job that takes all of a node's memory keeps the nodes that have more of it than those.
 *
 * @param cpuPercent the tolerance: 120 allows a fifth more than the node has for each GPU. Zero is no rule
 */
public record Exclusion(int cpuPercent, int memoryPercent) {
    public static final Exclusion NONE = new Exclusion(0, 0);

    /** So that nodes which are nearly alike stay or go together. */
    private static final double NEARLY = 1.1;

    /** The share of jobs that may choose their own nodes while a rule is in force. */
    private static final double OWN_CHOICES = 0.01;

    /** So many nodes of one kind, each of which could hold the job. */
    public record Able(Hardware kind, long nodes) {}

    /** Which of them it may use. */
    public Predicate<Hardware> allowed(Demand demand, List<Able> able) {
        if (equals(NONE) || demand.shape().gpus() == 0 || demand.exclusive()) {
            return kind -> true;
        }
        List<Able> best = able.stream()
                .sorted(Comparator.comparingDouble(one -> strain(demand, one.kind())))
                .toList();
        long nodes = 0;
        for (Able last : best) {
            nodes += last.nodes();
            if (nodes >= demand.nodes()) {
                double least = strain(demand, last.kind());
                double limit = least <= 1 ? 1 : least * NEARLY;
                long leastMemoryMib = best.stream()
                        .map(Able::kind)
                        .filter(kind -> strain(demand, kind) <= limit)
                        .mapToLong(Hardware::memoryMib)
                        .min()
                        .orElseThrow();
                return kind ->
                        strain(demand, kind) <= limit || (demand.allMemory() && kind.memoryMib() > leastMemoryMib);
            }
        }
        return kind -> true;
    }

    /** Whether Slurm placed nearly all of these jobs as if the rule were in force. */
    public boolean isKeptBy(List<Job> jobs, Fleet fleet) {
        Asks asks = new Asks(fleet, Remedies.NONE.with(this), jobs);
        long against = IntStream.range(0, jobs.size())
                .filter(job -> jobs.get(job).nodes().stream()
                        .anyMatch(node -> !asks.of(job).kinds().get(fleet.kindOf(node))))
                .count();
        return against <= OWN_CHOICES * jobs.size();
    }

    private double strain(Demand demand, Hardware node) {
        double cpus = strain(demand.cpusOn(node), node.cpus(), cpuPercent, demand, node);
        return demand.allMemory()
                ? cpus
                : Math.max(cpus, strain(demand.memoryMibOn(node), node.memoryMib(), memoryPercent, demand, node));
    }

    private static double strain(long asked, long has, int percent, Demand demand, Hardware node) {
        return percent == 0
                ? 0
                : 100.0
                        * asked
                        * node.gpus()
                        / ((double) percent * has * demand.shape().gpus());
    }
}
