package io.sluice.contracts;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a job, as one source saw it. Times are seconds since 1970. Text that the source did not give is empty.
 *
 * @param jobId Slurm's raw id, which each array task and part of a heterogeneous job has for itself
 * @param label the id as people know it, such as 123_4 or 123+1; empty if that is the raw id
 * @param start null if the run never held resources
 * @param end null until the run has ended
 * @param activeSeconds the time from start to {@link #lastHeld()} less suspensions: sacct's Elapsed
 * @param recorded the allocation as Slurm's TRES have it; figures use {@link #allocated()}
 * @param estimated whether requested amounts stand in for the allocation
 * @param seenAt a moment at which all this was true
 * @param waiting what the controller says of a pending run; otherwise null
 */
// On a topic the fields are known by their place, which saves reading their names: add new ones at the end.
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Run(
        String cluster,
        long jobId,
        long submit,
        String label,
        String name,
        String user,
        String account,
        String partition,
        String qos,
        RunState state,
        @Nullable Long eligible,
        @Nullable Long start,
        @Nullable Long end,
        long activeSeconds,
        @Nullable Long timeLimitSeconds,
        String nodes,
        Tres requested,
        Tres recorded,
        boolean estimated,
        Source source,
        long seenAt,
        @Nullable Waiting waiting,
        Extras extras) {

    /** Where an observation comes from, from the least to the most trusted. */
    public enum Source {
        /** A completion record, which knows of no suspension and names no part of a resized job by its own key. */
        JOBCOMP,
        CONTROLLER,
        ACCOUNTING
    }

    /**
     * Why and for how long a run waits.
     *
     * @param reason in Slurm's words
     * @param accruesFrom since when its age counts towards its priority; null if it does not yet
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Waiting(
            String reason,
            @Nullable Long priority,
            @Nullable Long expectedStart,
            @Nullable Long accruesFrom,
            long nice) {}

    public record Key(String cluster, long jobId, long submit) {}

    private static final int MAX_NAME = 255;
    private static final long OVERDUE_SECONDS = Duration.ofDays(1).toSeconds();
    private static final long MAX_SECONDS = Duration.ofDays(3660).toSeconds();
    private static final long LAST_TIME = Instant.parse("2200-01-01T00:00:00Z").getEpochSecond();

    public Run {
        require(isClusterName(cluster), "the cluster needs a name of letters, digits, '.', '_' and '-'");
        require(
                user.length() <= MAX_NAME
                        && account.length() <= MAX_NAME
                        && partition.length() <= MAX_NAME
                        && qos.length() <= MAX_NAME,
                "a user, account, partition or QOS is limited to " + MAX_NAME + " characters");
        require(
                isTime(submit) && isTime(eligible) && isTime(start) && isTime(end),
                "a time lies outside the years 1970 to 2199");
        require(state.hasEnded() == (end != null), "the state and the end time disagree on whether the run has ended");
        require(activeSeconds >= 0 && activeSeconds <= MAX_SECONDS, "the elapsed time is negative or over ten years");
        if (start != null) {
            long held = (end == null ? seenAt : end) - start;
            require(held >= 0, "the run ends before it starts");
            require(held <= MAX_SECONDS, "the run lasts over ten years");
        }
    }

    public static boolean isClusterName(String name) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (!Character.isLetterOrDigit(c) && c != '.' && c != '_' && c != '-') {
                return false;
            }
        }
        return !name.isEmpty() && name.length() <= MAX_NAME;
    }

    /** Whether the run has started and not ended. */
    public boolean holdsNodes() {
        return start != null && end == null;
    }

    /** Whether slurmdbd has the run going on long past its limit, which is how it shows one whose end it never got. */
    public boolean overdue() {
        return source == Source.ACCOUNTING
                && holdsNodes()
                && timeLimitSeconds != null
                && activeSeconds > timeLimitSeconds + OVERDUE_SECONDS;
    }

    /** What the run held, with the GPUs that Slurm does not track as TRES. */
    public Tres allocated() {
        return start == null ? recorded : recorded.withGpus(extras.gpus());
    }

    public long cpuSeconds() {
        return activeSeconds * recorded.cpus();
    }

    public long gpuSeconds() {
        return activeSeconds * allocated().gpus();
    }

    /** About what it takes in memory, to bound a batch by. */
    public int roughBytes() {
        return 400
                + 2
                        * (name.length()
                                + label.length()
                                + nodes.length()
                                + user.length()
                                + account.length()
                                + requested.toString().length()
                                + recorded.toString().length());
    }

    public Key key() {
        return new Key(cluster, jobId, submit);
    }

    /** The id as people know it. */
    public String job() {
        return label.isEmpty() ? Long.toString(jobId) : label;
    }

    /** The end, or for a run that goes on the last moment at which it was seen: it accrues no further. */
    public long lastHeld() {
        return end == null ? seenAt : end;
    }

    /** The time for which the run held its nodes, suspended or not. */
    public long wallSeconds() {
        return start == null ? 0 : lastHeld() - start;
    }

    public Run asSeenAt(long time, long active) {
        return copy(submit, start, end, active, time, waiting, extras);
    }

    /** The same run over another span of time. */
    public Run moved(long newSubmit, @Nullable Long newStart, @Nullable Long newEnd, long active) {
        long seen = newEnd != null ? Math.max(seenAt, newEnd) : requireNonNullElse(newStart, newSubmit) + active;
        return copy(newSubmit, newStart, newEnd, active, seen, waiting, extras);
    }

    public Run with(@Nullable Waiting other) {
        return copy(submit, start, end, activeSeconds, seenAt, other, extras);
    }

    public Run with(Extras other) {
        return other.equals(extras) ? this : copy(submit, start, end, activeSeconds, seenAt, waiting, other);
    }

    private Run copy(
            long submit,
            @Nullable Long start,
            @Nullable Long end,
            long activeSeconds,
            long seenAt,
            @Nullable Waiting waiting,
            Extras extras) {
        return new Run(
                cluster,
                jobId,
                submit,
                label,
                name,
                user,
                account,
                partition,
                qos,
                state,
                eligible,
                start,
                end,
                activeSeconds,
                timeLimitSeconds,
                nodes,
                requested,
                recorded,
                estimated,
                source,
                seenAt,
                waiting,
                extras);
    }

    private static boolean isTime(@Nullable Long time) {
        return time == null || (time > 0 && time < LAST_TIME);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
