package io.sluice.kit.messaging;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/**
 * Passes each of a few keys on at once, and then at most once in a gap, on a thread of its own. Every offer is followed
 * by a pass, unless the throttle is closed.
 */
final class Throttle<K> implements AutoCloseable {
    private final Duration gap;
    private final Consumer<K> consumer;
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());
    private final Set<K> waiting = new HashSet<>();
    private final Map<K, Long> notBeforeNanos = new HashMap<>();

    Throttle(Duration gap, Consumer<K> consumer) {
        this.gap = gap;
        this.consumer = consumer;
    }

    synchronized void offer(K key) {
        if (waiting.add(key)) {
            long now = System.nanoTime();
            var _ = timer.schedule(() -> pass(key), notBeforeNanos.getOrDefault(key, now) - now, NANOSECONDS);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void pass(K key) {
        synchronized (this) {
            waiting.remove(key);
            notBeforeNanos.put(key, System.nanoTime() + gap.toNanos());
        }
        consumer.accept(key);
    }
}
