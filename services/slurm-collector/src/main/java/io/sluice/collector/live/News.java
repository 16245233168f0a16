package io.sluice.collector.live;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Remembers what one listing showed last time, to tell which runs are worth publishing. For one thread. */
final class News {
    /** How often a job that holds nodes is repeated, as it accrues only up to when it was last published, and how often a waiting job's new priority is told. */
    private static final long REPEAT_SECONDS = 60;

    private Map<Run.Key, Run> published = Map.of();
    private Map<Run.Key, Run> current = new HashMap<>();

    void beginPoll() {
        current = new HashMap<>();
    }

    boolean isNews(Run run) {
        Run before = current.getOrDefault(run.key(), published.get(run.key()));

        boolean news = before == null
                || !steady(run).equals(steady(before))
                || (run.seenAt() - before.seenAt() >= REPEAT_SECONDS
                        && (run.holdsNodes() || !Objects.equals(run.waiting(), before.waiting())));
        current.put(run.key(), news ? run : before);
        return news;
    }

    /** Without what time alone changes. */
    private static Run steady(Run run) {
        Run.Waiting waiting = run.waiting();
        return run.asSeenAt(requireNonNullElse(run.start(), run.submit()), run.holdsNodes() ? 0 : run.activeSeconds())
                .with(
                        waiting == null
                                ? null
                                : new Run.Waiting(waiting.reason(), null, null, waiting.accruesFrom(), waiting.nice()));
    }

    /** Call it only once Kafka has the news; after a failed poll they are then news again. */
    void published() {
        published = current;
    }
}
