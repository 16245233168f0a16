package io.sluice.fragmentation.advice;

import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Hindsight;
import io.sluice.fragmentation.replay.Job;
import io.sluice.fragmentation.replay.Period;
import io.sluice.fragmentation.replay.Placement;
import io.sluice.fragmentation.stranding.SmallJob;
import java.util.List;
import java.util.Optional;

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
        Placement placement = Hindsight.of(fleet, fallback, tuning).bestPlacement();
        return Optional.of(new Study(
                tuning,
                checking,
                placement,
                Hindsight.of(fleet, fallback, checking),
                Advisor.advise(fleet, fallback, placement, tuning, checking)));
    }
}
