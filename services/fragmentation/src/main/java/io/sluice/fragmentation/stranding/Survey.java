package io.sluice.fragmentation.stranding;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.HostList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A cluster's GPU nodes now, with the jobs that wait for them. */
public final class Survey {
    /**
     * A waiting job that the free GPUs would hold if they were on as few nodes as it asks for.
     *
     * @param freeGpus those of its partition and type
     * @param mostOnANode of those
     */
    public record Scattered(Run run, Shape shape, int freeGpus, int mostOnANode) {}

    /** Any other reason keeps a job waiting whatever is free, or tells that the scheduler has not seen it yet. */
    private static final Set<String> WANTS_ROOM = Set.of("Resources", "Priority");

    private record Placed(Run run, int place, int nodes) {}

    private record Need(Shape shape, long nodes) {}

    /** All that tells nodes apart for a job that wants to start. */
    private record Gap(Hardware hardware, long cpus, long memoryMib, Map<String, Integer> idleCards, int free) {
        static Gap of(NodeView node) {
            return new Gap(
                    node.hardware(),
                    node.cpusLeft(),
                    node.memoryMibLeft(),
                    node.idleCards(),
                    node.gpus().free());
        }
    }

    private final List<NodeView> nodes = new ArrayList<>();
    private final Map<Need, List<Run>> waiting = new LinkedHashMap<>();
    private final Map<Need, Boolean> hasRoom = new HashMap<>();
    private final JobMix mix;

    /** The runs are those that wait or hold nodes. */
    public Survey(List<ClusterFact.Node> all, Map<String, Partition> partitions, List<Run> runs, JobMix mix) {
        this.mix = mix;
        Map<String, List<Placed>> byNode = new HashMap<>();
        for (Run run : runs) {
            List<String> names = run.holdsNodes() && !run.overdue() ? HostList.nodesOf(run) : List.of();
            for (int place = 0; place < names.size(); place++) {
                byNode.computeIfAbsent(names.get(place), name -> new ArrayList<>())
                        .add(new Placed(run, place, names.size()));
            }
            if (run.waiting() != null && WANTS_ROOM.contains(run.waiting().reason())) {
                Shape.of(run)
                        .ifPresent(shape -> waiting.computeIfAbsent(
                                        new Need(shape, Shape.nodes(run)), need -> new ArrayList<>())
                                .add(run));
            }
        }
        Map<List<String>, SmallJob> smallJobs = new HashMap<>();
        for (ClusterFact.Node node : all) {
            Hardware hardware = Hardware.of(node);
            if (hardware.gpus() > 0) {
                SmallJob small = smallJobs.computeIfAbsent(node.partitions(), mix::smallJob);
                NodeView view = NodeView.live(node, hardware, List.of(), small);
                boolean needsHolds = view.gpus().stranded() > 0 || view.cpusLeft() <= 0;
                nodes.add(
                        needsHolds
                                ? NodeView.live(
                                        node,
                                        hardware,
                                        holds(byNode.getOrDefault(node.name(), List.of()), hardware, partitions),
                                        small)
                                : view);
            }
        }
    }

    /** Those with whole GPUs. */
    public List<NodeView> nodes() {
        return nodes;
    }

    /** The chance that a job like the recent ones cannot start on the node, which makes all its idle GPUs fragments. */
    public double chanceOfFragments(NodeView node) {
        return node.hasIdleGpus()
                ? mix.shareThatCannotStart(
                        node.hardware().partitions(), node.cpusLeft(), node.memoryMibLeft(), node.idleCards())
                : 0;
    }

    /** How many waiting jobs could have used the node's stranded GPUs, and have no room elsewhere. */
    public int jobsBlockedBy(NodeView node) {
        return waiting.entrySet().stream()
                .filter(entry -> entry.getKey().shape().mayUse(node.hardware())
                        && node.blocks(entry.getKey().shape())
                        && !hasRoom.computeIfAbsent(entry.getKey(), this::fitsNow))
                .mapToInt(entry -> entry.getValue().size())
                .sum();
    }

    public List<Scattered> scatter() {
        Map<Gap, Long> gaps = nodes.stream()
                .filter(node -> node.gpus().free() > 0)
                .collect(Collectors.groupingBy(Gap::of, Collectors.counting()));
        Map<Hardware, Long> kinds = nodes.stream()
                .filter(node -> node.gpus().unavailable() == 0)
                .collect(Collectors.groupingBy(NodeView::hardware, Collectors.counting()));
        List<Scattered> scattered = new ArrayList<>();
        waiting.forEach((need, runs) -> {
            Shape shape = need.shape();
            long free = 0;
            long cpus = 0;
            long memoryMib = 0;
            long roomy = 0;
            int most = 0;
            for (Map.Entry<Gap, Long> alike : gaps.entrySet()) {
                Gap gap = alike.getKey();
                int here = shape.mayUse(gap.hardware()) ? Math.min(gap.free(), shape.usable(gap.idleCards())) : 0;
                long count = here > 0 ? alike.getValue() : 0;
                free += count * here;
                cpus += count * gap.cpus();
                memoryMib += count * gap.memoryMib();
                roomy += here >= shape.gpus() ? count : 0;
                most = Math.max(most, here);
            }
            boolean fitsInAll = free / need.nodes() >= shape.gpus()
                    && cpus / need.nodes() >= shape.cpus()
                    && memoryMib / need.nodes() >= shape.memoryMib();
            if (fitsInAll && roomy < need.nodes() && nodesBigEnough(shape, kinds) >= need.nodes()) {
                for (Run run : runs) {
                    scattered.add(new Scattered(run, shape, (int) free, most));
                }
            }
        });
        scattered.sort(Comparator.comparingLong((Scattered one) -> one.run().submit())
                .thenComparingLong(one -> one.run().jobId()));
        return scattered;
    }

    private boolean fitsNow(Need need) {
        return nodes.stream()
                        .filter(node -> node.hasIdleGpus()
                                && need.shape().mayUse(node.hardware())
                                && need.shape().fits(node.cpusLeft(), node.memoryMibLeft(), node.idleCards()))
                        .limit(need.nodes())
                        .count()
                == need.nodes();
    }

    private static long nodesBigEnough(Shape shape, Map<Hardware, Long> kinds) {
        return kinds.entrySet().stream()
                .filter(kind -> shape.mayUse(kind.getKey())
                        && shape.fits(
                                kind.getKey().cpus(),
                                kind.getKey().memoryMib(),
                                kind.getKey().cards()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private static List<Hold> holds(List<Placed> placed, Hardware node, Map<String, Partition> partitions) {
        List<Hold> holds = new ArrayList<>();
        for (Placed one : placed) {
            Hold hold = Hold.of(one.run(), one.place(), one.nodes(), node, partitions);
            holds.add(one.run().state() == RunState.SUSPENDED ? hold.withoutCpus() : hold);
        }
        return holds;
    }
}
