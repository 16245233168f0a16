package io.sluice.kit.messaging;

import io.sluice.contracts.Changed;
import io.sluice.contracts.Topic;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;

/** Tells open pages which kinds of answers to ask for again. It never waits or fails, as a lost word does no harm. */
@Singleton
public class Changes {
    private static final Duration GAP = Duration.ofMillis(300);

    private final Throttle<String> throttle;

    Changes(Broker broker) {
        this.throttle = new Throttle<>(GAP, kind -> {
            var _ = broker.send(Topic.CHANGES, 0, new Changed(kind));
        });
    }

    /** Call it once the change can be read. Each kind is as in {@link Changed}. */
    public void announce(Collection<String> kinds) {
        kinds.forEach(throttle::offer);
    }

    @PreDestroy
    void close() {
        throttle.close();
    }
}
