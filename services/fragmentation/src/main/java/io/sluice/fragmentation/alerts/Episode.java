package io.sluice.fragmentation.alerts;

import io.sluice.contracts.Alert;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stretch in which a node has stranded GPUs, from poll to poll. It is told of once they have been stranded for the grace
 * period in all, and is over once none has been for half of that. So a short break neither resolves an alert nor puts one off.
 *
 * @param since the poll that began it
 * @param told the severity of its alert, which never falls; null before there is one
 */
record Episode(long since, long lastPoll, long lastStranded, long strandedSeconds, Alert.@Nullable Severity told) {
    static Episode at(long poll) {
        return new Episode(poll, poll, poll, 0, null);
    }

    /** After a poll that found stranded GPUs. Of a gap in the polls, no more than the longest step counts. */
    Episode stranded(long poll, long longestStep) {
        long step = lastStranded == lastPoll ? Math.min(poll - lastPoll, longestStep) : 0;
        return new Episode(since, poll, poll, strandedSeconds + step, told);
    }

    /** After a poll that found none; empty if it is over. */
    Optional<Episode> clear(long poll, long graceSeconds) {
        return 2 * (poll - lastStranded) >= graceSeconds
                ? Optional.empty()
                : Optional.of(new Episode(since, poll, lastStranded, strandedSeconds, told));
    }

    /** Whether it has lasted long enough, and its alert could yet say more. */
    boolean isDue(long graceSeconds) {
        return strandedSeconds >= graceSeconds && told != Alert.Severity.URGENT;
    }

    Episode told(Alert.Severity severity) {
        return new Episode(since, lastPoll, lastStranded, strandedSeconds, severity);
    }
}
