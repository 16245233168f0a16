package io.sluice.notifier.alerts;

import io.sluice.contracts.Alert;
import jakarta.persistence.Entity;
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
        stored.title = alert.title();
        stored.text = alert.text();
        stored.openedAt = Instant.ofEpochSecond(alert.at());
        return stored;
    }
}
