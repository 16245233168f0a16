package io.sluice.rules;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Sampled;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one node's latest sample shows of a job.
 *
 * @param cpus null unless its CPU time is known
 * @param gpus those of its GPUs whose utilisation is known
 */
public record Activity(
        String node,
        long job,
        long since,
        long at,
        int interval,
        @Nullable Streak cpus,
        List<Gpu> gpus) {

    /**
     * For how long something has done nothing.
     *
     * @param idleSince the first of the samples that found it so without a break; null if it is busy
     * @param followsWork whether the sample before that found it busy, rather than being missing
     */
    public record Streak(@Nullable Long idleSince, boolean followsWork) {
        static final Streak BUSY = new Streak(null, true);

        /** After one more sample. The streak before is null if there was a break. */
        static Streak next(@Nullable Streak before, boolean idle, long at) {
            return !idle ? BUSY : before != null && before.idleSince != null ? before : new Streak(at, before != null);
        }
    }

    public record Gpu(String label, Streak streak) {}

    /** A sample vouches for the time until the next is due. Time in which the run may have been suspended is left out. */
    public long idleSeconds(Streak streak, RunCase of) {
        return streak.idleSince() == null
                ? 0
                : Math.max(
                        0,
                        Math.min(of.now, at + interval)
                                - Math.max(streak.idleSince(), requireNonNullElse(of.run.start(), 0L))
                                - of.suspendedSeconds());
    }

    /** From the node's sample and its activities as of the one before. */
    static List<Activity> of(String node, NodeSample sample, List<Activity> before) {
        List<Activity> all = new ArrayList<>(sample.jobs().size());
        for (NodeSample.Job job : sample.jobs()) {
            Activity earlier = before.stream()
                    .filter(one -> one.job == job.id()
                            && one.since == job.since()
                            && sample.at() - sample.seconds() <= one.at + 1)
                    .findFirst()
                    .orElse(null);
            List<Gpu> gpus = new ArrayList<>();
            for (NodeSample.Gpu gpu : sample.gpus()) {
                if (Objects.equals(gpu.job(), job.id()) && gpu.state().percent() != null) {
                    Streak streak = earlier == null ? null : earlier.streakOf(gpu.label());
                    gpus.add(
                            new Gpu(gpu.label(), Streak.next(streak, gpu.state().idle(), sample.at())));
                }
            }
            Streak cpus = job.busyCpus() == null
                    ? null
                    : Streak.next(
                            earlier == null ? null : earlier.cpus, job.busyCpus() < Sampled.IDLE_CPUS, sample.at());
            all.add(new Activity(node, job.id(), job.since(), sample.at(), sample.seconds(), cpus, gpus));
        }
        return all;
    }

    private @Nullable Streak streakOf(String label) {
        return gpus.stream()
                .filter(gpu -> gpu.label().equals(label))
                .map(Gpu::streak)
                .findFirst()
                .orElse(null);
    }
}
