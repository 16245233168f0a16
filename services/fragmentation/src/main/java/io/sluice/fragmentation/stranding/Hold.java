package io.sluice.fragmentation.stranding;

import io.sluice.contracts.Partition;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Gres;
import java.util.HashMap;
import java.util.Map;

/**
 * What a run holds of one of its nodes. Slurm records only a run's sums, so they are spread evenly.
 *
 * @param cards of the load's GPUs, those whose type is known
 * @param devices its cards and MIG slices, for each of which it is due an equal share of the node
 */
public record Hold(Run run, Load load, Map<String, Integer> cards, int devices) {

    /** For the node at this place among the run's nodes. */
    public static Hold of(Run run, int place, int nodes, Hardware node, Map<String, Partition> partitions) {
        boolean wholeNodes = Partition.allotment(partitions, run.partition()).wholeNodes();
        Tres held = run.allocated();
        Map<String, Integer> cards = new HashMap<>();
        long slices = 0;
        for (Map.Entry<String, Long> type : held.gpusByType().entrySet()) {
            if (Gres.isSlice(type.getKey())) {
                slices += type.getValue();
            } else if (nodes == 1) {
                cards.put(type.getKey(), type.getValue().intValue());
            }
        }
        boolean sharesACard = held.count("gres/shard") + held.count("gres/mps") > 0;
        int gpus = (int) Math.max(sharesACard ? 1 : 0, part(held.gpus() - slices, place, nodes));
        int devices = gpus + (int) part(slices, place, nodes);
        long cpus = Math.min(node.cpus(), part(held.cpus(), place, nodes));
        boolean takesAll = cpus >= node.cpus();
        long asked = takesAll && gpus >= node.gpus() ? gpusAskedFor(run, gpus, wholeNodes) : gpus;
        Load load = new Load(
                cpus,
                Math.min(node.memoryMib(), part(held.count(Tres.MEMORY), place, nodes)),
                (int) Math.min(gpus, asked),
                takesAll && (wholeNodes || asked < gpus));
        return new Hold(run, load, cards, devices);
    }

    /** The same while the run is suspended, which frees its CPUs alone. */
    public Hold withoutCpus() {
        return new Hold(run, new Load(0, load.memoryMib(), load.gpus(), load.exclusive()), cards, devices);
    }

    /** How far it is over its share of what the node lacks, in no unit: the runs that are over share the blame in this proportion. */
    public long excess(Hardware node, Stranding.Cause cause) {
        return switch (cause) {
            case CPUS -> Math.max(0, load.cpus() * node.devices() - node.cpus() * devices);
            case MEMORY -> Math.max(0, load.memoryMib() * node.devices() - node.memoryMib() * devices);
            case EXCLUSIVE -> 1;
        };
    }

    /** On each node. Where only whole nodes are given out, people get their GPUs without asking. */
    private static long gpusAskedFor(Run run, int held, boolean wholeNodes) {
        Tres request = run.requested();
        boolean tellsOfGpus = !request.isEmpty() && run.recorded().gpus() > 0;
        return !tellsOfGpus || (wholeNodes && request.gpus() == 0)
                ? held
                : part(request.gpus(), 0, Math.max(1, request.count(Tres.NODE)));
    }

    /** The first places get what is left over. */
    static long part(long sum, int place, long places) {
        return sum / places + (place < sum % places ? 1 : 0);
    }
}
