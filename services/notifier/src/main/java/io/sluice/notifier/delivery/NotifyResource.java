package io.sluice.notifier.delivery;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Labels;
import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Database;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.people.PeopleSwitch;
import io.sluice.notifier.routing.Routing;
import io.sluice.notifier.wording.Trial;
import io.sluice.sending.Undelivered;
import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.Target;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/notify")
@RolesAllowed(Role.ADMIN)
public class NotifyResource {
    /** A place that gets messages, and the number of alerts that it is still owed. */
    public record NotifyTarget(
            String target,
            String service,
            List<String> audience,
            boolean names,
            int routes,
            long undelivered,
            @Nullable Instant lastSent,
            @Nullable String failure) {}

    public record NotifyTotal(int targets, boolean mailToPeople) {}

    public record NotifyTrial(
            String target,
            String service,
            boolean delivered,
            @Nullable String failure) {}

    public record NotifyTrials(int tried, long failed) {}

    private final Site site;
    private final Database database;
    private final Deliveries deliveries;
    private final Routing routing;
    private final Courier courier;

    NotifyResource(Site site, Kit kit, Deliveries deliveries, Routing routing, Courier courier) {
        this.site = site;
        this.database = kit.service("notifier").database();
        this.deliveries = deliveries;
        this.routing = routing;
        this.courier = courier;
    }

    @GET
    @Operation(summary = "The targets that get messages, and how each fares")
    public Report<NotifyTarget, NotifyTotal> notifyTargets() {
        Map<String, Long> owed = deliveries.owed();
        List<TargetTable.State> states = deliveries.states();
        List<NotifyTarget> rows = new ArrayList<>();
        for (int i = 0; i < states.size(); i++) {
            Target target = deliveries.targets().get(i);
            if (!target.isFor(Audience.PERSON) || site.notifier().mail() != null) {
                rows.add(new NotifyTarget(
                        target.name(),
                        target.service().label(),
                        target.audience().stream().sorted().map(Labels::of).toList(),
                        target.names(),
                        target.routes().size(),
                        owed.getOrDefault(target.name(), 0L),
                        states.get(i).lastSent(),
                        states.get(i).failure()));
            }
        }
        boolean hasAdmins = deliveries.targets().stream().anyMatch(target -> target.isFor(Audience.ADMINS));
        return new Report<>(rows, new NotifyTotal(rows.size(), mailsPeople()))
                .noting(
                        hasAdmins
                                ? List.of()
                                : List.of(
                                        "no target is for the admins, so their alerts are only listed by 'sluice alerts'"));
    }

    @POST
    @Path("test")
    @Operation(
            summary = "Send a test message now: to one target, along the routes of the alert described, or else to all")
    public Report<NotifyTrial, NotifyTrials> testNotify(
            @QueryParam("target") @Nullable String target,
            @QueryParam("kind") @Nullable String kind,
            @Parameter(description = "info, warning or urgent: warning unless given") @QueryParam("severity") @Nullable
                    String severity,
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("account") @Nullable String account,
            @QueryParam("user") @Nullable String user,
            @Parameter(description = "Whether the alert is no matter for the whole cluster") @QueryParam("private")
                    boolean isPrivate) {
        Notice trial = Trial.of(
                kind == null ? Trial.KIND : Parameters.text("kind", kind),
                Parameters.text("cluster", cluster),
                severity(requireNonNullElse(severity, "warning")),
                !isPrivate,
                new Alert.Whose(Parameters.text("user", user), Parameters.text("account", account), "", ""),
                Instant.now());
        boolean isDescribed =
                isPrivate || Stream.of(kind, severity, cluster, account, user).anyMatch(Objects::nonNull);
        List<Target> all = site.notifier().targets();
        if (target != null && all.stream().noneMatch(one -> one.name().equals(target))) {
            throw Problem.notFound("the site's file has no such target; it has " + all);
        }
        List<NotifyTrial> rows = (isDescribed ? routing.targets(trial.alert(), mailsPeople()) : all)
                .stream()
                        .filter(one -> target == null || one.name().equals(target))
                        .map(one -> send(one, trial))
                        .toList();
        if (rows.isEmpty()) {
            throw Problem.notFound(
                    all.isEmpty()
                            ? "the site's file names no target; set notifier.discord-webhook"
                            : "no route takes such an alert" + (target == null ? "" : " to " + target));
        }
        return new Report<>(
                rows,
                new NotifyTrials(
                        rows.size(),
                        rows.stream().filter(row -> !row.delivered()).count()));
    }

    private NotifyTrial send(Target target, Notice trial) {
        try {
            courier.send(target, List.of(trial));
            return new NotifyTrial(target.name(), target.service().label(), true, null);
        } catch (Undelivered e) {
            return new NotifyTrial(target.name(), target.service().label(), false, e.getMessage());
        }
    }

    private boolean mailsPeople() {
        return database.snapshot(PeopleSwitch::read).isOn();
    }

    private static Alert.Severity severity(String text) {
        return Stream.of(Alert.Severity.values())
                .filter(severity -> severity.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("'severity' must be info, warning or urgent"));
    }
}
