package io.sluice.fragmentation.replay;

import java.util.Comparator;
import java.util.List;

/**
 * The jobs of a stretch of time, from one second to before another.
 *
 * @param jobs in the order in which they arrive
 */
public record Period(long from, long to, List<Job> jobs) {
    /** With the jobs that were then waiting or running too: one that had started comes first, with the time that it had left. */
    public static Period of(long from, long to, List<Job> all) {
        return new Period(
                from,
                to,
                all.stream()
                        .filter(job -> job.arrival() < to && job.end() > from)
                        .sorted(Comparator.comparingLong(job -> job.start() < from ? Long.MIN_VALUE : job.arrival()))
                        .map(job -> job.arrival() >= from ? job : cutAt(from, job))
                        .toList());
    }

    private static Job cutAt(long from, Job job) {
        long done = Math.max(0, from - job.start());
        return new Job(
                job.demand(),
                from,
                job.start() + done,
                job.seconds() - done,
                job.limitSeconds() - done,
                job.nodes(),
                job.peakMemoryMib());
    }
}
