package io.sluice.fragmentation.replay;

import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.JobMix;
import io.sluice.fragmentation.stranding.Shape;
import io.sluice.fragmentation.stranding.SmallJob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Jobs under one set of remedies. For one replay, which uses up the CPUs that they may take. */
final class Asks {
    private final Fleet fleet;
    private final Remedies remedies;
    private final List<Ask> asks;
    private final Map<String, long[]> byPartition = new HashMap<>();
    private final long @Nullable [] withoutGpus;
    private final long[] nodesOfKind;
    private final int[] oneOfKind;

    Asks(Fleet fleet, Remedies remedies, List<Job> jobs) {
        this.fleet = fleet;
        this.remedies = remedies;
        Remedies.HeldBack heldBack = remedies.heldBack();
        for (String partition : fleet.gpuPartitions()) {
            long most = heldBack.maxCpusPerNode()
                    .getOrDefault(partition, fleet.allotment(partition).maxCpusPerNode());
            if (most > 0) {
                byPartition.put(partition, eachNode(node -> most));
            }
        }
        this.withoutGpus = heldBack.restrictedCpusPerGpu() == 0
                ? null
                : eachNode(node ->
                        node.cpus() - heldBack.restrictedCoresPerGpu(node) * node.threadsPerCore() * node.gpus());
        this.nodesOfKind = new long[fleet.kinds().size()];
        this.oneOfKind = new int[nodesOfKind.length];
        for (int node = 0; node < fleet.size(); node++) {
            nodesOfKind[fleet.kindOf(node)] += fleet.isInService(node) ? 1 : 0;
            oneOfKind[fleet.kindOf(node)] = node;
        }
        Map<Demand, Ask> known = new HashMap<>();
        this.asks = jobs.stream()
                .map(job -> known.computeIfAbsent(job.demand(), this::make))
                .toList();
    }

    /** Of the job at this place. */
    Ask of(int job) {
        return asks.get(job);
    }

    /** An empty fleet. Its small jobs are learned from these, as other defaults make other jobs. */
    Room room(SmallJob fallback) {
        Map<Shape, Long> runs = asks.stream()
                .map(ask -> ask.demand().shape())
                .filter(shape -> shape.gpus() > 0)
                .collect(Collectors.groupingBy(shape -> shape, Collectors.counting()));
        return new Room(fleet, remedies.weighting().of(fleet), new JobMix(runs, fallback));
    }

    private Ask make(Demand recorded) {
        String partition = recorded.shape().partition();
        Demand demand = recorded.withDefaults(
                remedies.cpusPerGpu().getOrDefault(partition, 0L),
                remedies.memoryMibPerGpu().getOrDefault(partition, 0L),
                fleet.allotment(partition));
        long[] cpusLeft = byPartition.getOrDefault(partition, demand.shape().gpus() == 0 ? withoutGpus : null);
        BitSet kinds = new BitSet();
        List<Exclusion.Able> able = new ArrayList<>();
        for (int kind = 0; kind < nodesOfKind.length; kind++) {
            Hardware node = fleet.kinds().get(kind);
            if (nodesOfKind[kind] > 0
                    && demand.fits(node)
                    && (cpusLeft == null || demand.cpusOn(node) <= cpusLeft[oneOfKind[kind]])) {
                kinds.set(kind);
                able.add(new Exclusion.Able(node, nodesOfKind[kind]));
            }
        }
        Predicate<Hardware> allowed = remedies.exclusion().allowed(demand, able);
        long nodes = 0;
        for (int kind = kinds.nextSetBit(0); kind >= 0; kind = kinds.nextSetBit(kind + 1)) {
            kinds.set(kind, allowed.test(fleet.kinds().get(kind)));
            nodes += kinds.get(kind) ? nodesOfKind[kind] : 0;
        }
        return new Ask(demand, kinds, cpusLeft, nodes >= demand.nodes());
    }

    private long[] eachNode(ToLongFunction<Hardware> amount) {
        return IntStream.range(0, fleet.size())
                .mapToObj(fleet::hardware)
                .mapToLong(amount)
                .toArray();
    }
}
