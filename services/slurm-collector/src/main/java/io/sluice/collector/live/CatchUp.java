package io.sluice.collector.live;

import java.time.Duration;

/**
 * Decides from when slurmdbd is read, and when a moment may be stored as caught up.
 *
 * <p>slurmctld queues records while slurmdbd is busy or away, so they can arrive well after their end. Each pass
 * overlaps the last for that. After an outage, the stored moment stays before the gap until the queue has had time to
 * drain and the gap has been read again; a restart meanwhile loses nothing.
 */
final class CatchUp {
    private static final long OVERLAP_SECONDS = Duration.ofMinutes(15).toSeconds();
    private static final long DRAIN_SECONDS = OVERLAP_SECONDS / 2;

    private final Duration interval;
    private long readUntil;
    private long drainedAt;
    private boolean isDraining;

    CatchUp(Duration interval) {
        this.interval = interval;
    }

    /** Where a pass starts. */
    long begin(long stored, long now) {
        readUntil = Math.max(readUntil, stored);
        if (now - readUntil > DRAIN_SECONDS + interval.toSeconds()) {
            drainedAt = now + DRAIN_SECONDS;
        }
        isDraining = now < drainedAt;
        return (isDraining ? readUntil : stored) - OVERLAP_SECONDS;
    }

    /** Notes that the pass has published up to a moment, and says whether to store that. */
    boolean reached(long moment) {
        readUntil = Math.max(readUntil, moment);
        return !isDraining;
    }
}
