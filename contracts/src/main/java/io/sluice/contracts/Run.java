package io.sluice.contracts;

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
 * @param estimated whether requested amounts stand in for {@code allocated}
 * @param seenAt a moment at which all this was true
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
        Tres allocated,
        boolean estimated,
        Source source,
        long seenAt) {

    /** Where an observation comes from, from the least to the most trusted. */
    public enum Source {
        CONTROLLER,
        ACCOUNTING
    }

    public record Key(String cluster, long jobId, long submit) {}

    private static final int MAX_NAME = 255;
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
                active,
                timeLimitSeconds,
                nodes,
                requested,
                allocated,
                estimated,
                source,
                time);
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
