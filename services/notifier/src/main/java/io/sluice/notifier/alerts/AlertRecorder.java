package io.sluice.notifier.alerts;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.notifier.delivery.Deliveries;
import io.sluice.notifier.delivery.DeliveryTable;
import io.sluice.notifier.lifecycle.AlertTable;
import io.sluice.notifier.people.PeopleSwitch;
import io.sluice.notifier.routing.Routing;
import io.sluice.site.Notifications.Target;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Opens, raises and resolves alerts, and notes who is owed a message in the same transaction. Repeats change nothing. */
@Startup
@Singleton
public class AlertRecorder {
    private static final long LAST_SECOND =
            Instant.parse("9999-01-01T00:00:00Z").getEpochSecond();

    private final Kit.Service service;
    private final Routing routing;
    private final Deliveries deliveries;

    AlertRecorder(Kit kit, Routing routing, Deliveries deliveries) {
        this.service = kit.service("notifier");
        this.routing = routing;
        this.deliveries = deliveries;
    }

    @Incoming("notifier-alerts")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox().handle(record, Topic.ALERTS, alerts -> record(alerts.alerts()));
    }

    public void record(List<Alert> records) {
        records.forEach(AlertRecorder::requireWhole);
        service.database().run(sql -> {
            List<AlertTable.Row> changed = AlertTable.apply(sql, records, Instant.now());
            if (changed.isEmpty()) {
                return;
            }
            boolean mailsPeople = PeopleSwitch.read(sql).isOn();
            Map<Long, List<Target>> targets = new HashMap<>();
            for (AlertTable.Row row : changed) {
                // A resolution is routed nowhere anew, unless its opening came with it.
                if (row.occurrence().resolution() == null || row.firstSeen().equals(row.changed())) {
                    targets.put(row.number(), routing.targets(row.occurrence().alert(), mailsPeople));
                }
            }
            DeliveryTable.add(sql, targets);
            sql.announce("alerts");
            sql.afterCommit(deliveries::wake);
        });
    }

    /** One that could not be worded later would hold up its targets, so its record becomes a dead letter now. */
    private static void requireWhole(Alert alert) {
        Alert.Words words = alert.words();
        Alert.Whose whose = alert.whose();
        if (Stream.of(
                                alert.id(),
                                alert.kind(),
                                alert.cluster(),
                                alert.severity(),
                                alert.state(),
                                alert.page(),
                                words.heading(),
                                words.place(),
                                words.title(),
                                words.text(),
                                words.cost(),
                                words.advice(),
                                whose.user(),
                                whose.account(),
                                whose.job(),
                                whose.detail())
                        .anyMatch(Objects::isNull)
                || alert.at() < 0
                || alert.at() > LAST_SECOND) {
            throw new IllegalArgumentException(
                    "the alert " + alert.id() + " lacks a field, or its time is not in seconds");
        }
    }
}
