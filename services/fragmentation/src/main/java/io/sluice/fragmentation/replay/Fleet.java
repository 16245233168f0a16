package io.sluice.fragmentation.replay;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.fragmentation.stranding.Hardware;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The nodes of every partition that has GPUs, in the order of their names, which is Slurm's. A node is known by its place. */
public final class Fleet {
    private static final Pattern VERSION = Pattern.compile("(\\d\\d)\\.\\d\\d.*");
    private static final int FIRST_YEAR_WITH_RESTRICTED_CORES = 24;

    private final List<ClusterFact.Node> nodes;
    private final List<Hardware> kinds = new ArrayList<>();
    private final int[] kindOf;
    private final BitSet ranJobs;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, Partition> partitions;
    private final SortedSet<String> gpuPartitions = new TreeSet<>();

    public Fleet(List<ClusterFact.Node> all, Map<String, Partition> partitions) {
        this(all, partitions, new BitSet());
    }

    private Fleet(List<ClusterFact.Node> all, Map<String, Partition> partitions, BitSet ranJobs) {
        this.ranJobs = ranJobs;
        this.partitions = partitions;
        all.stream()
                .filter(node -> Hardware.of(node).gpus() > 0)
                .forEach(node -> gpuPartitions.addAll(node.partitions()));
        this.nodes = all.stream()
                .filter(node -> !Collections.disjoint(node.partitions(), gpuPartitions))
                .toList();
        this.kindOf = new int[nodes.size()];
        Map<Hardware, Integer> known = new HashMap<>();
        for (int place = 0; place < kindOf.length; place++) {
            places.put(name(place), place);
            kindOf[place] = known.computeIfAbsent(Hardware.of(nodes.get(place)), kind -> {
                kinds.add(kind);
                return kinds.size() - 1;
            });
        }
    }

    /** The same, where a node that takes no jobs today is in service if it ran one of these. */
    public Fleet countingOnNodesOf(List<Job> jobs) {
        BitSet used = new BitSet();
        jobs.forEach(job -> job.nodes().forEach(used::set));
        return new Fleet(nodes, partitions, used);
    }

    /** The names of the GPU nodes that are known to take no jobs today. */
    public List<String> closedGpuNodes() {
        return IntStream.range(0, size())
                .filter(node -> isClosed(node) && hardware(node).gpus() > 0)
                .mapToObj(this::name)
                .toList();
    }

    public int size() {
        return nodes.size();
    }

    public String name(int node) {
        return nodes.get(node).name();
    }

    public Hardware hardware(int node) {
        return kinds.get(kindOf[node]);
    }

    public long weight(int node) {
        return nodes.get(node).scheduling().weight();
    }

    /** Each hardware once. */
    public List<Hardware> kinds() {
        return kinds;
    }

    /** The names of the nodes that have it. */
    public List<String> names(Hardware kind) {
        return IntStream.range(0, size())
                .filter(node -> hardware(node).equals(kind))
                .mapToObj(this::name)
                .toList();
    }

    public SortedSet<String> gpuPartitions() {
        return gpuPartitions;
    }

    /** The kinds with GPUs in a partition. */
    public Stream<Hardware> gpuKinds(String partition) {
        return kinds.stream()
                .filter(kind -> kind.gpus() > 0 && kind.partitions().contains(partition));
    }

    public List<String> gpuTypes(String partition) {
        return gpuKinds(partition)
                .flatMap(kind -> kind.cards().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    public Partition.Allotment allotment(String partition) {
        return Partition.allotment(partitions, partition);
    }

    /** Whether every GPU node is known to run a Slurm with RestrictedCoresPerGPU. */
    public boolean canRestrictCores() {
        return IntStream.range(0, size())
                .filter(node -> hardware(node).gpus() > 0)
                .allMatch(node -> {
                    Matcher version =
                            VERSION.matcher(nodes.get(node).scheduling().version());
                    return version.matches() && Integer.parseInt(version.group(1)) >= FIRST_YEAR_WITH_RESTRICTED_CORES;
                });
    }

    boolean isInService(int node) {
        return ranJobs.get(node) || !isClosed(node);
    }

    int kindOf(int node) {
        return kindOf[node];
    }

    /** Negative for a node that is not of the fleet. */
    int place(String name) {
        return places.getOrDefault(name, -1);
    }

    Map<String, Partition> partitions() {
        return partitions;
    }

    private boolean isClosed(int node) {
        return nodes.get(node).hasState() && !nodes.get(node).takesJobs();
    }
}
