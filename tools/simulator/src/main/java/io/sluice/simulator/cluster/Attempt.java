package io.sluice.simulator.cluster;

import io.sluice.contracts.RunState;
import java.util.List;

/** One run of a job. It waits until it is given its seats. Times are seconds since 1970. */
public final class Attempt {
    /** Its part of one node, with the indices of its GPUs. */
    public record Seat(Host host, List<Integer> gpus) {}

    public final Job job;
    public final long submit;
    private List<Seat> seats = List.of();
    private long start;
    private String reason = "None";

    Attempt(Job job, long submit) {
        this.job = job;
        this.submit = submit;
    }

    public boolean waits() {
        return seats.isEmpty();
    }

    public List<Seat> seats() {
        return seats;
    }

    /** Only of one that has started, like {@link #end}. */
    public long start() {
        return start;
    }

    /** It can lie ahead. */
    public long end() {
        return start + job.seconds();
    }

    public RunState state(long now) {
        if (waits()) {
            return RunState.PENDING;
        }
        return now < end() ? RunState.RUNNING : job.outcome();
    }

    public long elapsed(long now) {
        return waits() ? 0 : Math.min(now, end()) - start;
    }

    /** Why it waits, in Slurm's word. */
    public String reason() {
        return reason;
    }

    void waitFor(String why) {
        reason = why;
    }

    void begin(long now, List<Seat> given) {
        start = now;
        seats = given;
        reason = "None";
    }
}
