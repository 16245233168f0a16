package io.sluice.simulator.cluster;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** A clock that jumps from one event to the next. Events of the same second happen in the order in which they were added. */
final class Timeline {
    private record Event(long at, long number, Runnable action) {}

    private final Queue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::number));
    private long added;
    private long now;

    Timeline(long start) {
        this.now = start;
    }

    long now() {
        return now;
    }

    void at(long moment, Runnable action) {
        events.add(new Event(moment, added++, action));
    }

    /** The steps in which a moment is reached make no difference. */
    void advanceTo(long moment) {
        while (!events.isEmpty() && events.element().at() <= moment) {
            Event next = events.remove();
            now = next.at();
            next.action().run();
        }
        now = Math.max(now, moment);
    }
}
