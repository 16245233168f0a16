package io.sluice.notifier.alerts;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Paging;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.notifier.delivery.Deliveries;
import io.sluice.notifier.delivery.TargetTable;
import io.sluice.notifier.lifecycle.AlertTable;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.silences.Silences;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/alerts")
@RolesAllowed(Role.ADMIN)
public class AlertsResource {
    /** One alert, whose state is open, resolved or once. */
    public record AlertRow(
            long number,
            Instant opened,
            @Nullable Instant resolved,
            @Nullable String cluster,
            String kind,
            String severity,
            String state,
            @Nullable String place,
            String title,
            String text,
            @Nullable String cost,
            @Nullable String advice,
            @Nullable String user,
            @Nullable String account,
            @Nullable String job,
            @Nullable String detail,
            String page,
            @Nullable String acknowledgedBy,
            boolean silenced) {}

    /**
     * The state of all alerts.
     *
     * @param undelivered alerts that a target is still owed, counted for each; also those held back on purpose
     * @param deliveryFailure the targets whose last attempt failed, and why
     */
    public record AlertsTotal(
            long alerts, long undelivered, @Nullable String deliveryFailure) {}

    public record AlertsAcknowledged(long acknowledged) {}

    private final Database database;
    private final Deliveries deliveries;
    private final Silences silences;
    private final Scopes scopes;

    AlertsResource(Kit kit, Deliveries deliveries, Silences silences, Scopes scopes) {
        this.database = kit.service("notifier").database();
        this.deliveries = deliveries;
        this.silences = silences;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "Alerts, the latest first")
    public Report<AlertRow, AlertsTotal> alerts(
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("kind") @Nullable String kind,
            @Parameter(description = "Whether to list only those that are open") @QueryParam("open") boolean open,
            @BeanParam Paging paging) {
        Where where = where(cluster, kind).and("is_open or not ?", open);
        Paging.Page<AlertTable.Row> page = database.snapshot(
                sql -> paging.readNumbered(sql, AlertTable.COLUMNS, AlertTable.NAME, where, AlertTable::read));
        Predicate<Alert> isSilenced = silences.at(Instant.now());
        List<TargetTable.State> targets = deliveries.states();
        String failures = targets.stream()
                .filter(target -> target.failure() != null)
                .map(target -> target.name() + ": " + target.failure())
                .collect(Collectors.joining("; "));
        return new Report<>(
                page.rows().stream().map(row -> shown(row, isSilenced)).toList(),
                new AlertsTotal(
                        page.count(),
                        deliveries.owed().values().stream()
                                .mapToLong(Long::longValue)
                                .sum(),
                        Shown.text(failures)),
                page.next());
    }

    @POST
    @Path("acknowledgements")
    @Operation(
            summary =
                    "Acknowledge an open alert, or all of a kind or cluster. That ends their reminders, until they rise")
    public AlertsAcknowledged acknowledgeAlerts(
            @QueryParam("number") @Nullable String number,
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("kind") @Nullable String kind) {
        if (number == null && cluster == null && kind == null) {
            throw Problem.badRequest("name an alert's number, a kind or a cluster");
        }
        Where where =
                where(cluster, kind).andIf("number = ?", number == null ? null : Parameters.number("number", number));
        String login = scopes.login();
        long marked = database.transaction(sql -> AlertTable.acknowledge(sql, where, login));
        if (marked == 0) {
            throw Problem.notFound("no such alert is open; see 'sluice alerts --open'");
        }
        return new AlertsAcknowledged(marked);
    }

    private static Where where(@Nullable String cluster, @Nullable String kind) {
        return new Where().andIf("cluster = ?", cluster).andIf("kind = ?", kind);
    }

    private static AlertRow shown(AlertTable.Row row, Predicate<Alert> isSilenced) {
        Occurrence occurrence = row.occurrence();
        Alert alert = occurrence.alert();
        Alert end = occurrence.resolution();
        return new AlertRow(
                row.number(),
                Instant.ofEpochSecond(occurrence.opened()),
                Shown.time(end == null ? null : end.at()),
                Shown.text(alert.cluster()),
                alert.kind(),
                occurrence.severityLabel(),
                occurrence.stateLabel(),
                Shown.text(alert.words().place()),
                alert.words().title(),
                alert.words().text(),
                Shown.text(alert.words().cost()),
                Shown.text(alert.words().advice()),
                Shown.text(alert.whose().user()),
                Shown.text(alert.whose().account()),
                Shown.text(alert.whose().job()),
                Shown.text(alert.whose().detail()),
                alert.page(),
                row.acknowledgedBy(),
                occurrence.isOpen() && isSilenced.test(alert));
    }
}
