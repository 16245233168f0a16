package io.sluice.collector.live;

import io.sluice.contracts.Run;
import java.util.HashMap;
import java.util.Map;

/** Remembers what one listing showed last time, to tell which runs are worth publishing. For one thread. */
final class News {
    /** How often an unchanged job that holds nodes is repeated. It accrues only up to when it was last published. */
    private static final long REPEAT_SECONDS = 60;

    private Map<Run.Key, Run> published = Map.of();
    private Map<Run.Key, Run> current = new HashMap<>();

    void beginPoll() {
        current = new HashMap<>();
    }

    boolean isNews(Run run) {
        Run before = current.getOrDefault(run.key(), published.get(run.key()));

        boolean news = before == null
                || !run.equals(before.asSeenAt(
                        Math.max(run.seenAt(), before.seenAt()),
                        run.holdsNodes() ? run.activeSeconds() : before.activeSeconds()))
                || (run.holdsNodes() && run.seenAt() - before.seenAt() >= REPEAT_SECONDS);
        current.put(run.key(), news ? run : before);
        return news;
    }

    /** Call it only once Kafka has the news; after a failed poll they are then news again. */
    void published() {
        published = current;
    }
}
