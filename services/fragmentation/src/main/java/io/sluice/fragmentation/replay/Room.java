package io.sluice.fragmentation.replay;

import static java.util.Objects.requireNonNull;

import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.JobMix;
import io.sluice.fragmentation.stranding.Load;
import io.sluice.fragmentation.stranding.Shape;
import io.sluice.fragmentation.stranding.SmallJob;
import io.sluice.fragmentation.stranding.Stranding;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What each node of a fleet has left, and which nodes a job would get. */
final class Room {
    /** What a job has taken of a node, with its cards by type where the node has several types. */
    record Taken(int node, Ask ask, Map<String, Integer> cards) {}

    /** Nodes of one weight and kind. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Group(long weight, int kind, int[] nodes) {}

    /** Leaves room in a candidate's rank for its place. */
    private static final int PLACE_BITS = 20;

    private final Fleet fleet;
    private final List<Group> groups;
    private final List<SmallJob> smallJobs;
    private final long[] cpus;
    private final long[] memoryMib;
    private final int[] gpus;
    private final int[] strandedOn;
    private final Map<Integer, SortedMap<String, Integer>> mixedCards = new HashMap<>();
    private final long[] candidates;
    private final long allGpus;
    private long allocated;
    private long stranded;

    Room(Fleet fleet, long[] weights, JobMix mix) {
        this.fleet = fleet;
        this.smallJobs = fleet.kinds().stream()
                .map(kind -> mix.smallJob(kind.partitions()))
                .toList();
        List<Hardware> nodes =
                IntStream.range(0, fleet.size()).mapToObj(fleet::hardware).toList();
        this.cpus = nodes.stream().mapToLong(Hardware::cpus).toArray();
        this.memoryMib = nodes.stream().mapToLong(Hardware::memoryMib).toArray();
        this.gpus = nodes.stream().mapToInt(Hardware::gpus).toArray();
        this.allGpus = IntStream.range(0, nodes.size())
                .filter(fleet::isInService)
                .map(node -> gpus[node])
                .sum();
        this.strandedOn = new int[nodes.size()];
        this.candidates = new long[nodes.size()];
        this.groups = IntStream.range(0, nodes.size())
                .filter(fleet::isInService)
                .boxed()
                .collect(Collectors.groupingBy(node -> List.of(weights[node], (long) fleet.kindOf(node))))
                .values()
                .stream()
                .map(alike -> new Group(
                        weights[alike.get(0)],
                        fleet.kindOf(alike.get(0)),
                        alike.stream().mapToInt(Integer::intValue).toArray()))
                .sorted(Comparator.comparingLong(Group::weight))
                .toList();
        for (int node = 0; node < nodes.size(); node++) {
            if (nodes.get(node).cards().size() > 1) {
                mixedCards.put(node, new TreeMap<>(nodes.get(node).cards()));
            }
        }
    }

    long gpus() {
        return allGpus;
    }

    long allocated() {
        return allocated;
    }

    long stranded() {
        return stranded;
    }

    boolean isFull(int node) {
        return cpus[node] <= 0;
    }

    /** Whether the two are of one kind and have the same left. */
    boolean areAlike(int one, int other) {
        return fleet.kindOf(one) == fleet.kindOf(other)
                && cpus[one] == cpus[other]
                && memoryMib[one] == memoryMib[other]
                && gpus[one] == gpus[other];
    }

    /** For a node of a kind that it may use. */
    boolean fits(Ask ask, int node) {
        Hardware kind = fleet.hardware(node);
        return fits(ask, node, kind, ask.demand().cpusOn(kind), ask.demand().memoryMibOn(kind));
    }

    /** As many nodes as the job needs, among those that are open to it; none if there are too few. */
    int[] choose(Ask ask, Placement placement, IntPredicate isOpen) {
        int wanted = ask.demand().nodes();
        int found = 0;
        int settled = 0;
        for (int i = 0; i < groups.size() && settled < wanted; i++) {
            Group group = groups.get(i);
            if (ask.kinds().get(group.kind())) {
                found = collect(ask, group, placement, isOpen, found);
            }
            if (i + 1 == groups.size() || groups.get(i + 1).weight() > group.weight()) {
                Arrays.sort(candidates, settled, found);
                settled = found;
            }
        }
        int[] chosen = new int[found < wanted ? 0 : wanted];
        Arrays.setAll(chosen, i -> (int) (candidates[i] & ((1 << PLACE_BITS) - 1)));
        return chosen;
    }

    Taken take(Ask ask, int node) {
        Shape shape = ask.demand().shape();
        SortedMap<String, Integer> idle = mixedCards.get(node);
        Taken taken = new Taken(
                node,
                ask,
                idle == null
                        ? Map.of()
                        : shape.gpuType().isEmpty()
                                ? Hardware.spread(shape.gpus(), idle)
                                : Map.of(shape.gpuType(), shape.gpus()));
        change(taken, -1);
        return taken;
    }

    void release(Taken taken) {
        change(taken, 1);
    }

    /** Adds the group's nodes that can hold the job to the candidates. Where one node is wanted, which is usual, only each best so far. */
    private int collect(Ask ask, Group group, Placement placement, IntPredicate isOpen, int first) {
        Hardware kind = fleet.kinds().get(group.kind());
        long askedCpus = ask.demand().cpusOn(kind);
        long askedMemoryMib = ask.demand().memoryMibOn(kind);
        int askedGpus = ask.demand().shape().gpus();
        boolean wantsOne = ask.demand().nodes() == 1;
        long toBeat = wantsOne && first > 0 ? candidates[first - 1] : Long.MAX_VALUE / 2;
        int next = first;
        for (int node : group.nodes()) {
            long rank = (placement.rank(cpus[node], gpus[node]) << PLACE_BITS) + node;
            // One test of the signs, as a branch for each would be mispredicted for most nodes.
            boolean mayWin = ((toBeat - rank) | (cpus[node] - askedCpus) | (gpus[node] - askedGpus)) >= 0;
            if (mayWin && fits(ask, node, kind, askedCpus, askedMemoryMib) && isOpen.test(node)) {
                candidates[next++] = rank;
                toBeat = wantsOne ? rank : toBeat;
            }
        }
        return next;
    }

    private boolean fits(Ask ask, int node, Hardware kind, long askedCpus, long askedMemoryMib) {
        Shape shape = ask.demand().shape();
        long[] cpusLeft = ask.cpusLeft();
        return gpus[node] >= shape.gpus()
                && cpus[node] >= askedCpus
                && memoryMib[node] >= askedMemoryMib
                && (cpusLeft == null || cpusLeft[node] >= askedCpus)
                && (kind.cards().size() < 2 || shape.usable(requireNonNull(mixedCards.get(node))) >= shape.gpus());
    }

    private void change(Taken taken, int sign) {
        int node = taken.node();
        Hardware kind = fleet.hardware(node);
        Demand demand = taken.ask().demand();
        long[] cpusLeft = taken.ask().cpusLeft();
        if (cpusLeft != null) {
            cpusLeft[node] += sign * demand.cpusOn(kind);
        }
        taken.cards()
                .forEach((type, count) -> requireNonNull(mixedCards.get(node)).merge(type, sign * count, Integer::sum));
        cpus[node] += sign * demand.cpusOn(kind);
        memoryMib[node] += sign * demand.memoryMibOn(kind);
        allocated += Math.max(0, gpus[node]);
        gpus[node] += sign * demand.shape().gpus();
        allocated -= Math.max(0, gpus[node]);
        Load load =
                new Load(kind.cpus() - cpus[node], kind.memoryMib() - memoryMib[node], kind.gpus() - gpus[node], false);
        int now = Stranding.of(kind, load, smallJobs.get(fleet.kindOf(node))).stranded();
        stranded += now - strandedOn[node];
        strandedOn[node] = now;
    }
}
