package io.sluice.formats;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Gres;
import io.sluice.formats.grammar.States;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job as slurmctld tells of it, through slurmrestd, scontrol or squeue. */
public final class ControllerJob {
    /** Its state, elapsed time and extras are worked out here. */
    public final RunDraft run = new RunDraft();

    public List<String> states = List.of();
    public String reason = "";
    public @Nullable Long priority;
    public @Nullable Long accruesFrom;
    public long nice;
    public @Nullable Long resizedAt;
    /** The last suspension or resumption. */
    public @Nullable Long suspendedAt;
    /** The time run until {@link #suspendedAt}. */
    public long secondsBeforeThat;
    /** The time run so far, where the source works that out. */
    public @Nullable Long runSeconds;

    public List<Gres> held = List.of();
    public GpuRequest gpuRequest = GpuRequest.NONE;

    /** Whether it shares its nodes with no job, where the source leaves out the request's TRES. */
    public boolean exclusive;

    /** Throws {@link IllegalArgumentException} with the cause if the fields do not describe a run. */
    public Run toRun(Intake intake) {
        run.source = Run.Source.CONTROLLER;
        run.state = States.ofController(states);
        if (run.state == RunState.PENDING) {
            run.waiting = new Run.Waiting(RunDraft.storable(reason), priority, run.start, accruesFrom, nice);
        } else if (run.state == RunState.REVOKED) {
            // Its start and end are still the forecast.
            run.start = null;
            run.end = null;
        } else if (run.start != null) {
            countSeconds(run.start);
        }
        Tres gpus = Gres.asTres(held);
        if (!run.allocated.withGpus(gpus).equals(run.allocated)) {
            run.gpus = gpus;
        }
        if (exclusive && run.requested.isEmpty() && run.allocated.gpus() > 0) {
            // It gets every GPU of its nodes, and only its request tells which of them it has a use for.
            run.requested = gpuRequest.on(run.allocated.count(Tres.NODE));
        }
        return intake.withGpusChecked(run.toRun(), gpuRequest.isAny());
    }

    private void countSeconds(long start) {
        long since = Math.max(start, requireNonNullElse(suspendedAt, start));
        long until = until(since);
        run.seenAt = run.state.hasEnded() ? run.seenAt : Long.valueOf(until);
        boolean isSuspended = run.state == RunState.SUSPENDED;
        run.elapsed =
                runSeconds != null ? runSeconds : secondsBeforeThat + (isSuspended ? 0 : Math.max(0, until - since));
        if (resizedAt != null && resizedAt > run.submit && resizedAt >= start) {
            // slurmdbd opens a record at a resize, and knows it by that time.
            run.submit = resizedAt;
            if (since <= resizedAt && !isSuspended) {
                run.start = resizedAt;
                run.elapsed = Math.max(0, until - resizedAt);
            }
        }
    }

    /** Up to when the job is known to have held its nodes. */
    private long until(long since) {
        if (run.state.hasEnded()) {
            return requireNonNullElse(run.end, since);
        }
        long seen = run.seenAt != null
                ? run.seenAt
                : since + requireNonNullElse(runSeconds, secondsBeforeThat) - secondsBeforeThat;
        // The flag can hide the state. The job is over, so it accrues no further.
        boolean isOver = states.contains("COMPLETING") && run.end != null;
        return Math.max(since, isOver ? Math.min(seen, requireNonNull(run.end)) : seen);
    }
}
