package io.sluice.rules;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as it is last known.
 *
 * @param isPolled whether the site's file has it polled
 * @param runs those that wait or run
 * @param listening since when, and up to when, all news has been heard
 */
public record ClusterCase(
        String name,
        boolean isPolled,
        ClusterFact.@Nullable Poll poll,
        List<ClusterFact.Node> nodes,
        Map<String, Sensors.Reading> readings,
        List<Run> runs,
        Listening listening,
        long now) {

    /** Silence outside this time is Sluice's own. */
    public record Listening(long since, long until) {
        /** Of a source that was last heard at this second. */
        public long silentSeconds(long heard) {
            return until - Math.max(since, heard);
        }
    }

    /** Whether a recent poll vouches for its nodes and runs. */
    public boolean isFresh() {
        return poll != null && !poll.staleAt(Instant.ofEpochSecond(now));
    }

    ClusterCase with(List<Run> some) {
        return new ClusterCase(name, isPolled, poll, nodes, readings, some, listening, now);
    }
}
