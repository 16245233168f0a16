package io.sluice.rules;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.contracts.Tres;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The kinds of node in a partition. Rules accuse only of what holds on each kind that a job could have had, so that
 * history needs no judging anew when a node comes or goes.
 *
 * @param shapes empty if they are not known
 * @param wholeNodes whether jobs get those, whatever they ask for
 */
public record Hardware(List<Shape> shapes, boolean wholeNodes) {
    public static final Hardware UNKNOWN = new Hardware(List.of(), false);

    private static final Pattern SLICE = Pattern.compile("(?i)\\dg[._]\\d+gb|mig");

    /**
     * What jobs can have of a node.
     *
     * @param sockets zero if that is not known
     * @param trackedGpus its TRES of GPUs
     */
    public record Shape(
            int cpus,
            long memoryMib,
            SortedMap<String, Integer> gpuTypes,
            int gpus,
            int sockets,
            int threadsPerCore,
            List<String> trackedGpus) {

        static Shape of(ClusterFact.Node node) {
            int gpus = 0;
            for (int ofType : node.gpus().values()) {
                gpus += ofType;
            }
            return new Shape(
                    Math.max(1, node.cpus() - node.systemCpus()),
                    Math.max(1, node.memoryMib() - node.systemMemoryMib()),
                    node.gpus(),
                    gpus,
                    node.scheduling().sockets(),
                    node.scheduling().threadsPerCore(),
                    node.trackedGpus());
        }

        /** How many such nodes these CPUs, or these GPUs, are the share of. */
        public double partFor(Tres tres) {
            return Math.max((double) tres.cpus() / cpus, (double) tres.gpus() / Math.max(1, gpus));
        }

        /** Whether it has GPUs of each type among these. */
        public boolean offers(Tres tres) {
            for (String type : tres.gpusByType().keySet()) {
                if (type.equals(Tres.UNTYPED)
                        ? gpus == 0
                        : gpuTypes.keySet().stream().noneMatch(type::equalsIgnoreCase)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** By partition, with the same text for the same nodes in any order. */
    public static SortedMap<String, Hardware> of(List<ClusterFact.Node> nodes, Map<String, Partition> partitions) {
        Map<String, Set<Shape>> shapes = new HashMap<>();
        for (ClusterFact.Node node : nodes) {
            Shape shape = Shape.of(node);
            node.partitions()
                    .forEach(name -> shapes.computeIfAbsent(name, same -> new HashSet<>())
                            .add(shape));
        }
        SortedMap<String, Hardware> byPartition = new TreeMap<>();
        shapes.forEach((name, distinct) -> byPartition.put(
                name,
                new Hardware(
                        distinct.stream()
                                .sorted(Comparator.comparing(Shape::toString))
                                .toList(),
                        Partition.allotment(partitions, name).wholeNodes())));
        return byPartition;
    }

    public boolean isKnown() {
        return !shapes.isEmpty();
    }

    public boolean hasUntrackedGpus() {
        return shapes.stream()
                .anyMatch(shape -> shape.gpus() > 0 && !shape.trackedGpus().contains(Tres.GPU));
    }

    /** Slurm counts each MIG slice as a GPU. */
    public boolean hasSlices() {
        return shapes.stream()
                .flatMap(shape -> shape.gpuTypes().keySet().stream())
                .anyMatch(type -> SLICE.matcher(type).find());
    }
}
