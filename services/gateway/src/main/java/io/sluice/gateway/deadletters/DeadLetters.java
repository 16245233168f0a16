package io.sluice.gateway.deadletters;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.DeadLetter;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import io.sluice.kit.messaging.Broker;
import io.sluice.kit.messaging.Changes;
import io.sluice.kit.messaging.TopicView;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** The records that wait to be replayed. */
@Startup
@Singleton
public class DeadLetters {
    private final TopicView<DeadLetter> view;

    DeadLetters(Broker broker, Changes changes, Loops loops) {
        this.view = new TopicView<>(Topic.DEAD_LETTERS, broker, loops);
        view.onChange(letter -> changes.announce(List.of("dead-letters", "health")));
    }

    /** All that Kafka has at this moment. */
    public Map<String, DeadLetter> byId() {
        view.catchUp();
        return view.values();
    }
}
