package io.sluice.usage.telemetry;

import io.sluice.contracts.NodeSample;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node, a GPU or a run over one step of a series, or at one moment. Over several GPUs, utilisation and fans are the mean, heat is the
 * highest, and the rest is the sum. What was not measured is null.
 *
 * @param nodes how many it is made of
 */
public record Point(
        Instant at,
        int nodes,
        @Nullable BigDecimal busyCpus,
        @Nullable BigDecimal load,
        @Nullable BigDecimal memoryUsedMib,
        @Nullable BigDecimal diskUsedMib,
        @Nullable BigDecimal cpuWatts,
        @Nullable BigDecimal gpuPercent,
        @Nullable BigDecimal gpuMemoryUsedMib,
        @Nullable BigDecimal gpuWatts,
        @Nullable BigDecimal gpuCelsius,
        @Nullable BigDecimal gpuFanPercent) {

    /** Of one sample from each node. */
    static Point of(long at, Collection<NodeSample> samples) {
        Sum sum = new Sum();
        samples.forEach(sum::add);
        return sum.at(at);
    }

    /** Takes one sample from each node, and keeps none. A card that is cut into slices has its memory counted by them. */
    static final class Sum {
        private final Tally busyCpus = new Tally();
        private final Tally load = new Tally();
        private final Tally memory = new Tally();
        private final Tally disk = new Tally();
        private final Tally cpuWatts = new Tally();
        private final Tally gpuPercent = new Tally();
        private final Tally gpuMemory = new Tally();
        private final Tally gpuWatts = new Tally();
        private final Tally celsius = new Tally();
        private final Tally fan = new Tally();
        private int nodes;

        void add(NodeSample sample) {
            nodes++;
            NodeSample.Host host = sample.host();
            busyCpus.add(host.busyCpus(), 1);
            load.add(host.load(), 1);
            memory.add(host.memoryUsedMib(), 1);
            disk.add(host.diskUsedMib(), 1);
            cpuWatts.add(host.watts(), 1);
            withoutCutCards(sample).forEach(gpu -> {
                gpuPercent.add(gpu.state().percent(), 1);
                gpuMemory.add(gpu.state().memoryUsedMib(), 1);
            });
            for (NodeSample.Gpu gpu : sample.gpus()) {
                gpuWatts.add(gpu.state().watts(), 1);
                celsius.add(gpu.state().celsius(), 1);
                fan.add(gpu.state().fanPercent(), 1);
            }
        }

        Point at(long at) {
            return new Point(
                    Instant.ofEpochSecond(at),
                    nodes,
                    Tally.rounded(busyCpus.sum(), 2),
                    Tally.rounded(load.sum(), 2),
                    Tally.rounded(memory.sum(), 0),
                    Tally.rounded(disk.sum(), 0),
                    Tally.rounded(cpuWatts.sum(), 0),
                    Tally.rounded(gpuPercent.mean(), 1),
                    Tally.rounded(gpuMemory.sum(), 0),
                    Tally.rounded(gpuWatts.sum(), 0),
                    Tally.rounded(celsius.most(), 0),
                    Tally.rounded(fan.mean(), 0));
        }
    }

    /** What jobs can hold: whole cards and slices. */
    static Stream<NodeSample.Gpu> withoutCutCards(NodeSample sample) {
        Set<Integer> cut = sample.gpus().stream()
                .filter(gpu -> gpu.slice() != null)
                .map(NodeSample.Gpu::index)
                .collect(Collectors.toSet());
        return sample.gpus().stream().filter(gpu -> gpu.slice() != null || !cut.contains(gpu.index()));
    }
}
