package io.sluice.notifier.alerts;

import io.sluice.contracts.Alert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One occurrence of an alert, from when it opened. */
@Entity
@Table(schema = "notifier", name = "alert")
class StoredAlert {
    @Id
    String id = "";

    String kind = "";
    String cluster = "";

    @Enumerated(EnumType.STRING)
    Alert.Severity severity = Alert.Severity.WARNING;

    String title = "";
    String text = "";
    Instant openedAt = Instant.EPOCH;

    @Nullable
    Instant resolvedAt;

    static StoredAlert opened(Alert alert) {
        StoredAlert stored = new StoredAlert();
        stored.id = alert.id();
        stored.kind = alert.kind();
        stored.cluster = alert.cluster();
        stored.describe(alert);
        stored.openedAt = Instant.ofEpochSecond(alert.at());
        return stored;
    }

    void describe(Alert alert) {
        severity = alert.severity();
        title = alert.words().title();
        text = alert.words().text();
    }
}
