package io.sluice.fragmentation.advice;

import io.sluice.fragmentation.replay.Exclusion;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Hindsight;
import io.sluice.fragmentation.replay.Job;
import io.sluice.fragmentation.replay.Outcome;
import io.sluice.fragmentation.replay.Period;
import io.sluice.fragmentation.replay.Placement;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.replay.Replay;
import io.sluice.fragmentation.stranding.SmallJob;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The advice for a cluster's recorded jobs: the earlier half of them tunes it, and the later half checks it.
 *
 * @param real the checking period as Slurm ran it
 * @param placement the one that agreed best with Slurm in the tuning period
 */
public record Study(Period tuning, Period checking, Placement placement, Hindsight real, Advisor.Advice advice) {
    /** With fewer, any gain could be chance. */
    public static final int FEWEST_GPU_JOBS = 100;

    /** Empty if too few GPU jobs started from that second on. Earlier jobs only fill the cluster. */
    public static Optional<Study> of(Fleet fleet, List<Job> jobs, long from, SmallJob fallback) {
        List<Job> gpuJobs = jobs.stream()
                .filter(job -> job.demand().shape().gpus() > 0 && job.start() >= from)
                .toList();
        long[] starts = gpuJobs.stream().mapToLong(Job::start).sorted().toArray();
        if (starts.length < FEWEST_GPU_JOBS) {
            return Optional.empty();
        }
        long middle = starts[starts.length / 2];
        Period tuning = Period.of(Math.min(starts[0], middle - 1), middle, jobs);
        Period checking = Period.of(middle, starts[starts.length - 1] + 1, jobs);
        Hindsight plain = Hindsight.of(fleet, fallback, Remedies.NONE, checking);
        Remedies inForce = ruleInForce(
                fleet,
                checking,
                plain.outcome(),
                rule -> Replay.of(fleet, fallback, plain.bestPlacement(), rule, checking));
        Placement placement = Hindsight.of(fleet, fallback, inForce, tuning).bestPlacement();
        return Optional.of(new Study(
                tuning,
                checking,
                placement,
                inForce.equals(Remedies.NONE) ? plain : Hindsight.of(fleet, fallback, inForce, checking),
                Advisor.advise(fleet, fallback, placement, inForce, tuning, checking)));
    }

    /** No source shows job_submit.lua. A rule is taken to be in force if the latest jobs keep to it, and it halves the replay's error. */
    private static Remedies ruleInForce(Fleet fleet, Period latest, Outcome real, Function<Remedies, Outcome> replay) {
        List<Integer> percents = Stream.concat(Stream.of(0), Candidates.TOLERANCE_PERCENTS.stream())
                .toList();
        ToLongFunction<Remedies> error =
                rule -> Math.abs(replay.apply(rule).strandedGpuSeconds() - real.strandedGpuSeconds());
        Remedies best = Remedies.NONE;
        long least = error.applyAsLong(best);
        for (int memoryPercent : percents) {
            Optional<Remedies> strictest = Stream.concat(Candidates.TOLERANCE_PERCENTS.stream(), Stream.of(0))
                    .map(cpuPercent -> new Exclusion(cpuPercent, memoryPercent))
                    .filter(rule -> rule.isKeptBy(latest.jobs(), fleet))
                    .findFirst()
                    .map(Remedies.NONE::with);
            long its = strictest.map(error::applyAsLong).orElse(least);
            if (2 * its < least) {
                best = strictest.orElseThrow();
                least = its;
            }
        }
        return best;
    }
}
