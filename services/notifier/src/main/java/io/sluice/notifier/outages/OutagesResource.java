package io.sluice.notifier.outages;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Role;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/notify/outages")
@RolesAllowed(Role.ADMIN)
public class OutagesResource {
    public record OutageRow(
            long id,
            @Nullable String cluster,
            Instant from,
            @Nullable Instant until,
            String author,
            String text) {}

    public record OutagesTotal(int outages) {}

    private static final int MAX_OUTAGES = 100;

    private final Site site;
    private final Outages outages;
    private final Scopes scopes;

    OutagesResource(Site site, Outages outages, Scopes scopes) {
        this.site = site;
        this.outages = outages;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "The outages that are planned or under way")
    public Report<OutageRow, OutagesTotal> outages() {
        return report(outages.unended());
    }

    @POST
    @Operation(summary = "Announce an outage in the cluster's channels")
    public Report<OutageRow, OutagesTotal> announceOutage(
            @Parameter(description = "What is down, and what people should do") @QueryParam("text") @Nullable
                    String text,
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "When it begins: now unless given") @QueryParam("from") @Nullable String from,
            @Parameter(description = "When it is expected to end") @QueryParam("until") @Nullable String until) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Outage outage = new Outage();
        outage.text = Parameters.text("text", text);
        outage.cluster = Parameters.text("cluster", cluster);
        outage.author = scopes.login();
        outage.announced = now;
        outage.starts = Parameters.moment("from", from, site.timezone(), now);
        outage.expectedEnd = until == null ? null : Parameters.moment("until", until, site.timezone(), now);
        if (outage.text.isEmpty()) {
            throw Problem.badRequest("'text' must say what is down");
        }
        if (outage.starts.isBefore(now.minus(Duration.ofDays(30)))
                || outage.starts.isAfter(now.plus(Duration.ofDays(366)))) {
            throw Problem.badRequest("'from' must lie within the last 30 days or the next year");
        }
        if (outage.expectedEnd != null
                && !(outage.expectedEnd.isAfter(outage.starts) && outage.expectedEnd.isAfter(now))) {
            throw Problem.badRequest("'until' must lie in the future, and after 'from'");
        }
        if (outages.unended().size() >= MAX_OUTAGES) {
            throw Problem.badRequest("at most " + MAX_OUTAGES + " outages can be planned or under way");
        }
        outages.add(outage);
        return report(List.of(outage));
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Announce that an outage is over or, if it has not begun, called off")
    public void endOutage(@PathParam("id") String id) {
        if (!outages.end(Parameters.number("id", id), Instant.now())) {
            throw Problem.notFound("no outage " + id + " is planned or under way; see 'sluice notify outages'");
        }
    }

    private static Report<OutageRow, OutagesTotal> report(List<Outage> all) {
        return new Report<>(
                all.stream()
                        .map(one -> new OutageRow(
                                requireNonNull(one.id),
                                Shown.text(one.cluster),
                                one.starts,
                                one.expectedEnd,
                                one.author,
                                one.text))
                        .toList(),
                new OutagesTotal(all.size()));
    }
}
