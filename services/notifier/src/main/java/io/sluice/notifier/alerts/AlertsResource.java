package io.sluice.notifier.alerts;

import io.sluice.contracts.Role;
import io.sluice.kit.api.Report;
import io.sluice.notifier.Store;
import io.sluice.notifier.chat.Deliveries;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/alerts")
@RolesAllowed(Role.ADMIN)
public class AlertsResource {
    public record AlertRow(
            Instant opened,
            @Nullable Instant resolved,
            String cluster,
            String kind,
            String severity,
            String title,
            String text) {}

    /**
     * The state of all alerts.
     *
     * @param undelivered messages that the chat service has not yet taken
     * @param deliveryFailure why not, if the last attempt failed
     */
    public record AlertsTotal(
            long alerts, long undelivered, @Nullable String deliveryFailure) {}

    private static final int SHOWN = 1000;

    private final Store store;
    private final Deliveries deliveries;

    AlertsResource(Store store, Deliveries deliveries) {
        this.store = store;
        this.deliveries = deliveries;
    }

    @GET
    @Operation(summary = "The latest 1000 alerts")
    public Report<AlertRow, AlertsTotal> alerts() {
        List<StoredAlert> alerts = store.transaction(session -> session.createSelectionQuery(
                        "from StoredAlert order by openedAt desc, id", StoredAlert.class)
                .setMaxResults(SHOWN)
                .getResultList());
        long count = store.transaction(
                session -> session.createSelectionQuery("select count(*) from StoredAlert", Long.class)
                        .getSingleResult());
        return new Report<>(
                alerts.stream()
                        .map(alert -> new AlertRow(
                                alert.openedAt,
                                alert.resolvedAt,
                                alert.cluster,
                                alert.kind,
                                alert.severity.name().toLowerCase(Locale.ROOT),
                                alert.title,
                                alert.text))
                        .toList(),
                new AlertsTotal(
                        count, deliveries.waiting(), deliveries.failure().orElse(null)));
    }
}
