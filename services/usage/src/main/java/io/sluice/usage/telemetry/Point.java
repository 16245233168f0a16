package io.sluice.usage.telemetry;

import io.sluice.contracts.NodeSample;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node, a GPU or a run over one step of a series, or at one moment. Over several GPUs, utilisation and fans are the mean, heat is the
 * highest, and the rest is the sum. What was not measured is null.
 *
 * @param nodes how many it is made of
 *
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

    /** Of one sample from each node. A card that is cut into slices has its memory counted by them. */
    static Point of(long at, Collection<NodeSample> samples) {
        List<NodeSample.Host> hosts = samples.stream().map(NodeSample::host).toList();
        List<NodeSample.GpuState> gpus = samples.stream()
                .flatMap(sample -> sample.gpus().stream())
                .map(NodeSample.Gpu::state)
                .toList();
        List<NodeSample.GpuState> smallest = samples.stream()
                .flatMap(Point::withoutCutCards)
                .map(NodeSample.Gpu::state)
                .toList();
        return new Point(
                Instant.ofEpochSecond(at),
                samples.size(),
                Tally.rounded(Tally.of(hosts, NodeSample.Host::busyCpus).sum(), 2),
                Tally.rounded(Tally.of(hosts, NodeSample.Host::load).sum(), 2),
                Tally.rounded(Tally.of(hosts, NodeSample.Host::memoryUsedMib).sum(), 0),
                Tally.rounded(Tally.of(hosts, NodeSample.Host::diskUsedMib).sum(), 0),
                Tally.rounded(Tally.of(hosts, NodeSample.Host::watts).sum(), 0),
                Tally.rounded(Tally.of(smallest, NodeSample.GpuState::percent).mean(), 1),
                Tally.rounded(
                        Tally.of(smallest, NodeSample.GpuState::memoryUsedMib).sum(), 0),
                Tally.rounded(Tally.of(gpus, NodeSample.GpuState::watts).sum(), 0),
                Tally.rounded(Tally.of(gpus, NodeSample.GpuState::celsius).most(), 0),
                Tally.rounded(Tally.of(gpus, NodeSample.GpuState::fanPercent).mean(), 0));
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
