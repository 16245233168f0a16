package io.sluice.usage.telemetry;

import io.sluice.contracts.NodeSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins neighbouring samples into their means. Those of other jobs stay apart, so that a run's series holds only its own. */
final class Thinning {
    private static final long STEP_SECONDS = 900;

    private Thinning() {}

    /** Of samples in order: one for each quarter of an hour in which the same jobs held the same GPUs. */
    static List<NodeSample> thin(List<NodeSample> samples) {
        List<NodeSample> thinned = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= samples.size(); to++) {
            if (to == samples.size() || !areAlike(samples.get(from), samples.get(to))) {
                thinned.add(mean(samples.subList(from, to)));
                from = to;
            }
        }
        return thinned;
    }

    private static boolean areAlike(NodeSample one, NodeSample other) {
        return one.at() / STEP_SECONDS == other.at() / STEP_SECONDS
                && layout(one).equals(layout(other));
    }

    private static List<Object> layout(NodeSample sample) {
        return Stream.<Object>concat(
                        sample.gpus().stream().map(gpu -> Arrays.asList(gpu.index(), gpu.slice(), gpu.job())),
                        sample.jobs().stream().map(job -> List.of(job.id(), job.since())))
                .toList();
    }

    /** Of samples in order, for the GPUs of any and the jobs of the last. Memory, heat and errors are the most that there was. */
    static NodeSample mean(List<NodeSample> samples) {
        NodeSample last = samples.getLast();
        Over<NodeSample.Host> host = Over.of(samples, sample -> Stream.of(sample.host()));
        Map<String, NodeSample.Gpu> seen = new LinkedHashMap<>();
        samples.forEach(sample -> sample.gpus().forEach(gpu -> seen.put(gpu.label(), gpu)));
        List<NodeSample.Gpu> gpus = seen.values().stream()
                .map(gpu -> {
                    Over<NodeSample.GpuState> state = Over.of(
                            samples,
                            sample -> sample.gpus().stream()
                                    .filter(one ->
                                            one.index() == gpu.index() && Objects.equals(one.slice(), gpu.slice()))
                                    .map(NodeSample.Gpu::state));
                    return new NodeSample.Gpu(
                            gpu.index(),
                            gpu.slice(),
                            "",
                            "",
                            gpu.job(),
                            new NodeSample.GpuState(
                                    state.mean(NodeSample.GpuState::percent),
                                    state.most(NodeSample.GpuState::memoryUsedMib),
                                    state.most(NodeSample.GpuState::memoryTotalMib),
                                    state.mean(NodeSample.GpuState::watts),
                                    state.most(NodeSample.GpuState::celsius),
                                    state.mean(NodeSample.GpuState::fanPercent),
                                    state.known(NodeSample.GpuState::throttling)
                                            .reduce((one, other) -> one | other)
                                            .orElse(null),
                                    state.most(NodeSample.GpuState::eccErrors)),
                            List.of());
                })
                .toList();
        List<NodeSample.Job> jobs = last.jobs().stream()
                .map(listed -> {
                    Over<NodeSample.Job> job =
                            Over.of(samples, sample -> sample.jobs().stream().filter(one -> one.id() == listed.id()));
                    return new NodeSample.Job(
                            listed.id(),
                            listed.since(),
                            job.mean(NodeSample.Job::busyCpus),
                            job.most(NodeSample.Job::memoryMib));
                })
                .toList();
        return new NodeSample(
                last.at(),
                Math.min(
                        NodeSample.MAX_SECONDS,
                        samples.stream().mapToInt(NodeSample::seconds).sum()),
                new NodeSample.Host(
                        host.most(NodeSample.Host::cpus),
                        host.mean(NodeSample.Host::busyCpus),
                        host.mean(NodeSample.Host::load),
                        host.most(NodeSample.Host::memoryUsedMib),
                        host.most(NodeSample.Host::memoryTotalMib),
                        host.most(NodeSample.Host::diskUsedMib),
                        host.most(NodeSample.Host::diskTotalMib),
                        host.mean(NodeSample.Host::watts)),
                gpus,
                jobs,
                List.of(),
                List.of());
    }

    /** One part of each sample that has it, with the sample's seconds. */
    private record Over<P>(List<Map.Entry<P, Integer>> parts) {
        static <P> Over<P> of(List<NodeSample> samples, Function<NodeSample, Stream<P>> part) {
            return new Over<>(samples.stream()
                    .flatMap(sample -> part.apply(sample).map(one -> Map.entry(one, sample.seconds())))
                    .toList());
        }

        <N> Stream<N> known(Function<P, @Nullable N> figure) {
            return parts.stream().flatMap(one -> Stream.ofNullable(figure.apply(one.getKey())));
        }

        <N extends Comparable<N>> @Nullable N most(Function<P, @Nullable N> figure) {
            return known(figure).max(Comparator.naturalOrder()).orElse(null);
        }

        @Nullable
        Double mean(Function<P, @Nullable Double> figure) {
            Tally mean = new Tally();
            parts.forEach(one -> mean.add(figure.apply(one.getKey()), one.getValue()));
            return mean.mean();
        }
    }
}
