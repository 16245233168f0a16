package io.sluice.usage.telemetry;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a job used of one node, or of one GPU there, over some samples.
 *
 * @param seconds those that the samples stand for
 * @param measuredSeconds those of them for which the work is known
 * @param work CPU-seconds; for a GPU, seconds times its utilisation from 0 to 1
 * @param totalMib a GPU's memory
 */
record JobUse(
        Key key,
        long last,
        long seconds,
        long measuredSeconds,
        long idleSeconds,
        double work,
        @Nullable Double joules,
        @Nullable Long peakMib,
        @Nullable Long totalMib) {
    static final int HOST = -1;
    private static final int SLICES = 10_000;

    /** The GPU is {@link #HOST}, a card's index, or more for a slice. */
    record Key(long job, int node, long since, int gpu) {
        boolean isGpu() {
            return gpu != HOST;
        }

        /** As {@link NodeSample.Gpu#label()}. */
        String label() {
            return gpu < SLICES ? Integer.toString(gpu) : gpu % SLICES + "." + (gpu / SLICES - 1);
        }
    }

    /** The first sample that lists a job does not count: most of its time, and perhaps its GPU readings, belong to the job before. */
    static List<JobUse> of(int node, NodeSample sample) {
        List<JobUse> uses = new ArrayList<>();
        long seconds = sample.seconds();
        for (NodeSample.Job job : sample.jobs()) {
            if (job.since() < sample.at() && seconds > 0) {
                Double busy = job.busyCpus();
                uses.add(new JobUse(
                        new Key(job.id(), node, job.since(), HOST),
                        sample.at(),
                        seconds,
                        busy == null ? 0 : seconds,
                        0,
                        requireNonNullElse(busy, 0.0) * seconds,
                        joules(sample, busy),
                        job.memoryMib(),
                        null));
                for (NodeSample.Gpu gpu : sample.gpus()) {
                    if (Objects.equals(gpu.job(), job.id())) {
                        NodeSample.GpuState state = gpu.state();
                        int number = gpu.index()
                                + (gpu.slice() == null
                                        ? 0
                                        : SLICES * (gpu.slice().intValue() + 1));
                        uses.add(new JobUse(
                                new Key(job.id(), node, job.since(), number),
                                sample.at(),
                                seconds,
                                state.percent() == null ? 0 : seconds,
                                state.idle() ? seconds : 0,
                                requireNonNullElse(state.percent(), 0.0) / 100 * seconds,
                                state.watts() == null ? null : state.watts() * seconds,
                                state.memoryUsedMib(),
                                state.memoryTotalMib()));
                    }
                }
            }
        }
        return uses;
    }

    JobUse and(JobUse other) {
        return new JobUse(
                key,
                Math.max(last, other.last),
                seconds + other.seconds,
                measuredSeconds + other.measuredSeconds,
                idleSeconds + other.idleSeconds,
                work + other.work,
                either(joules, other.joules, Double::sum),
                either(peakMib, other.peakMib, Math::max),
                either(totalMib, other.totalMib, Math::max));
    }

    /** The processors' energy is shared out by CPU time. */
    private static @Nullable Double joules(NodeSample sample, @Nullable Double busy) {
        NodeSample.Host host = sample.host();
        return busy == null || host.watts() == null || host.busyCpus() == null
                ? null
                : host.watts() * sample.seconds() * (busy == 0 ? 0 : busy / Math.max(busy, host.busyCpus()));
    }

    private static <T> @Nullable T either(@Nullable T one, @Nullable T other, BinaryOperator<T> both) {
        return one == null ? other : other == null ? one : both.apply(one, other);
    }
}
