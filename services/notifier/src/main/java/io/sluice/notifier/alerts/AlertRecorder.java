package io.sluice.notifier.alerts;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.messaging.Inbox;
import io.sluice.notifier.Store;
import io.sluice.notifier.chat.Deliveries;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Instant;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** Opens, escalates and resolves alerts, and queues a message for each such change in the same transaction. Repeats change nothing. */
@Startup
@Singleton
class AlertRecorder {
    private final Inbox inbox;
    private final Store store;
    private final Deliveries deliveries;

    AlertRecorder(Kit kit, Store store, Deliveries deliveries) {
        this.inbox = kit.service("notifier").inbox();
        this.store = store;
        this.deliveries = deliveries;
    }

    @Incoming("notifier-alerts")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        inbox.handle(record, Topic.ALERTS, alerts -> {
            alerts.alerts()
                    .forEach(alert -> store.transaction(session -> session.find(StoredAlert.class, alert.id())
                            .chain(stored -> update(session, stored, alert))));
            deliveries.wake();
        });
    }

    private Uni<Void> update(Mutiny.Session session, @Nullable StoredAlert stored, Alert alert) {
        if (stored == null && alert.state() != Alert.State.RESOLVED) {
            return session.persist(StoredAlert.opened(alert)).chain(() -> deliveries.queue(session, alert));
        }
        if (stored != null && stored.resolvedAt == null && alert.state() == Alert.State.RESOLVED) {
            stored.resolvedAt = Instant.ofEpochSecond(alert.at());
            return deliveries.queue(session, alert);
        }
        if (stored != null && stored.resolvedAt == null && alert.severity().compareTo(stored.severity) > 0) {
            stored.describe(alert);
            return deliveries.queue(session, alert);
        }
        return Uni.createFrom().voidItem();
    }
}
