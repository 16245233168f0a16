package io.sluice.formats;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Times;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run's fields as a source gives them. {@link #toRun()} applies the rules that all sources share, so that the same
 * run comes out the same from each.
 */
public final class RunDraft {
    public String cluster = "";
    public long jobId;
    public long submit;
    public String label = "";
    public String name = "";
    public String user = "";
    public String account = "";
    public String partition = "";
    public String qos = "";
    public RunState state = RunState.PENDING;
    public @Nullable Long eligible;
    public @Nullable Long start;
    public @Nullable Long end;
    /** Seconds run, less suspensions; null to take the whole time from start to end. */
    public @Nullable Long elapsed;

    public @Nullable Long timeLimitSeconds;
    public String nodes = "";
    public Tres requested = Tres.NONE;
    public Tres allocated = Tres.NONE;
    /** A count of CPUs from outside the TRES, which corrects the request where that has to stand in. */
    public long cpus;

    public Run.Source source = Run.Source.ACCOUNTING;
    /** When a live source was asked; null for a file, whose own times then say how recent it is. */
    public @Nullable Long seenAt;

    public Run.@Nullable Waiting waiting;
    /** See {@link Extras}. */
    public Tres gpus = Tres.NONE;

    public long tasks;

    private int submitDoubtSeconds;

    /**
     * Reads the times, which can be local, after {@link #elapsed} is set: in the hour that a clock change repeats, that
     * tells which start and end are meant. Throws {@link IllegalArgumentException} with the cause.
     */
    public void readTimes(Intake intake, String submitted, String becameEligible, String started, String ended) {
        Long first = time(intake, "Submit", submitted, 0);
        if (first == null) {
            throw new IllegalArgumentException("Submit is missing, and a run is known by it");
        }
        submit = first;
        eligible = time(intake, "Eligible", becameEligible, submit);
        start = time(intake, "Start", started, submit);
        end = time(intake, "End", ended, start == null ? submit : start + requireNonNullElse(elapsed, 0L));
        if (elapsed != null && start != null && end != null && end - start > elapsed) {
            Long later = time(intake, "Start", started, end - elapsed);
            start = Objects.equals(later, end - elapsed) ? later : start;
        }
        submitDoubtSeconds = Times.doubtSeconds(submitted, intake.options().zone(), submit);
    }

    /** Throws {@link IllegalArgumentException} with the cause if the fields do not describe a run. */
    public Run toRun() {
        if (state == RunState.REVOKED) {
            // A federated job that runs on another cluster holds nothing here.
            end = requireNonNullElse(end, requireNonNullElse(start, submit));
            start = null;
            elapsed = null;
        }
        if (state.hasEnded() && end == null) {
            throw new IllegalArgumentException("the state is " + state + ", but there is no end time");
        }
        if (start == null && elapsed != null && elapsed > 0 && state != RunState.PENDING) {
            throw new IllegalArgumentException("the run has elapsed time, but no start");
        }
        Long ended = state.hasEnded() ? end : null;
        boolean ran = ran();
        Long began = ran ? start : null;
        long active = 0;
        long seen = ended == null ? submit : ended;
        if (began != null) {
            if (ended == null && elapsed == null) {
                throw new IllegalArgumentException("a run that has not ended needs Elapsed or ElapsedRaw");
            }
            active = elapsed == null ? seen - began : elapsed;
            seen = ended == null ? began + active : ended;
            // After a resize, Slurm 22.05 gives each record the job's first start and the time run since then.
            if (began < submit && submit <= seen) {
                active = Math.max(0, active - (submit - began));
                began = submit;
            }
            // An hour is allowed for, as a clock change can take it from times that were read in another zone.
            if (seen >= began && active > seen - began + 3600) {
                throw new IllegalArgumentException("the elapsed time is longer than from start to end");
            }
        }
        boolean estimated = ran && allocated.isEmpty();
        Tres held = !ran ? Tres.NONE : estimated ? standIn() : allocated;
        if (estimated && held.isEmpty() && active > 0) {
            throw new IllegalArgumentException("the run has neither allocated nor requested TRES");
        }
        return new Run(
                storable(cluster),
                jobId,
                submit,
                label.equals(Long.toString(jobId)) ? "" : storable(label),
                storable(name),
                storable(user),
                storable(account),
                storable(partition),
                storable(qos),
                state,
                eligible,
                began,
                ended,
                active,
                timeLimitSeconds,
                ran && hasNodes() ? storable(nodes) : "",
                requested,
                held,
                estimated,
                source,
                seenAt == null ? seen : Math.max(seen, seenAt),
                waiting,
                Extras.of(gpus, submitDoubtSeconds, tasks));
    }

    /** A pending job's start is a forecast, and a job cancelled while it waited can have a start equal to its end. */
    private boolean ran() {
        if (start == null || state == RunState.PENDING) {
            return false;
        }
        return !start.equals(end) || hasNodes() || (state != RunState.CANCELLED && !allocated.isEmpty());
    }

    private static @Nullable Long time(Intake intake, String name, String text, long notBefore) {
        try {
            return intake.time(text, notBefore);
        } catch (IllegalArgumentException e) {
            throw Intake.wrongValue(name, text, e);
        }
    }

    private Tres standIn() {
        return cpus == 0 ? requested : requested.with(Tres.CPU, cpus);
    }

    private boolean hasNodes() {
        return !nodes.isEmpty() && !nodes.equalsIgnoreCase("None assigned");
    }

    /** PostgreSQL's text cannot hold NUL. */
    static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }
}
