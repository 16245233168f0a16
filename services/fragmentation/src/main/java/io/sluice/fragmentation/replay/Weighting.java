package io.sluice.fragmentation.replay;

import io.sluice.fragmentation.stranding.Hardware;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** An order in which node weights make the GPU nodes fill. Nodes without GPUs keep their weights, and fill before them. */
public enum Weighting {
    AS_TODAY("as today", node -> 0),
    EQUAL("all equal", node -> 0),
    FEWEST_CPUS("fewest CPUs first", Hardware::cpus),
    MOST_CPUS("most CPUs first", node -> -node.cpus()),
    FEWEST_CPUS_PER_GPU("fewest CPUs per GPU first", node -> (double) node.cpus() / node.gpus()),
    MOST_CPUS_PER_GPU("most CPUs per GPU first", node -> (double) -node.cpus() / node.gpus()),
    LEAST_MEMORY_PER_GPU("least memory per GPU first", node -> (double) node.memoryMib() / node.gpus()),
    MOST_MEMORY_PER_GPU("most memory per GPU first", node -> (double) -node.memoryMib() / node.gpus()),
    FEWEST_GPUS("fewest GPUs first", Hardware::gpus),
    MOST_GPUS("most GPUs first", node -> -node.gpus());

    private static final int STEP = 10;

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // each is a pure function
    private final ToDoubleFunction<Hardware> order;

    Weighting(String label, ToDoubleFunction<Hardware> order) {
        this.label = label;
        this.order = order;
    }

    public String label() {
        return label;
    }

    /** Each node's weight. */
    public long[] of(Fleet fleet) {
        long[] weights =
                IntStream.range(0, fleet.size()).mapToLong(fleet::weight).toArray();
        if (this != AS_TODAY) {
            long heaviest = IntStream.range(0, fleet.size())
                    .filter(node -> fleet.hardware(node).gpus() == 0)
                    .mapToLong(fleet::weight)
                    .max()
                    .orElse(0);
            double[] ranks = fleet.kinds().stream()
                    .filter(kind -> kind.gpus() > 0)
                    .mapToDouble(order)
                    .distinct()
                    .sorted()
                    .toArray();
            for (int node = 0; node < weights.length; node++) {
                if (fleet.hardware(node).gpus() > 0) {
                    weights[node] = heaviest
                            + STEP * (1L + Arrays.binarySearch(ranks, order.applyAsDouble(fleet.hardware(node))));
                }
            }
        }
        return weights;
    }
}
