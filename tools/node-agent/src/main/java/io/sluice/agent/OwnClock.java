package io.sluice.agent;

import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** The node's time at the agent's start, and from then on a count that nobody can set. */
final class OwnClock {
    private final long startSeconds = Instant.now().getEpochSecond();
    private final long startNanos = System.nanoTime();

    long nanos() {
        return System.nanoTime() - startNanos;
    }

    /** In seconds since 1970. */
    long now() {
        return startSeconds + TimeUnit.NANOSECONDS.toSeconds(nanos());
    }
}
