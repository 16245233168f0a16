package io.sluice.collector.reconcile;

import static java.util.Objects.requireNonNullElse;

import io.sluice.collector.live.Followed;
import io.sluice.collector.live.Followers;
import io.sluice.contracts.Role;
import io.sluice.kit.api.Announces;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Announces({"clusters"})
@Path("/api/v1/reconciliations")
@RolesAllowed(Role.ADMIN)
public class ReconciliationsResource {
    private final Followers followers;
    private final Reconciler reconciler;
    private final ZoneId zone;

    ReconciliationsResource(Followers followers, Reconciler reconciler, Site site) {
        this.followers = followers;
        this.reconciler = reconciler;
        this.zone = site.timezone();
    }

    @POST
    @Operation(summary = "Compare the runs that ended in a period with slurmdbd's, and list each that differs")
    public Report<Difference, Comparison.ComparisonTotal> reconcile(
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "The first day; by default as far back as history has been read")
                    @QueryParam("from")
                    @Nullable
                    String from,
            @Parameter(description = "The day after the last") @QueryParam("to") @Nullable String to,
            @Parameter(description = "Whether to take slurmdbd's record of each run that differs or is missing")
                    @QueryParam("repair")
                    boolean repair) {
        List<Followed> chosen = followers.polled().values().stream()
                .filter(followed -> cluster == null || cluster.equals(followed.name()))
                .toList();
        if (chosen.isEmpty()) {
            throw Problem.notFound("reconciling needs " + requireNonNullElse(cluster, "a cluster")
                    + " to be followed through 'commands' or 'slurmrestd'");
        }
        long end = to == null ? Instant.now().getEpochSecond() + 1 : second("to", to);
        if (from != null && second("from", from) >= end) {
            throw Problem.badRequest("'from' must be in the past, and before 'to'");
        }
        Comparison comparison = new Comparison();
        for (Followed followed : chosen) {
            try {
                reconciler.reconcile(
                        followed,
                        from == null ? followed.progress().state().since() : second("from", from),
                        end,
                        repair,
                        comparison);
            } catch (IOException | UncheckedIOException e) {
                throw Problem.unavailable("cannot reconcile " + followed.name() + ": " + e.getMessage());
            }
        }
        return comparison.report();
    }

    private long second(String parameter, String date) {
        return Math.max(1, Filter.date(parameter, date).atStartOfDay(zone).toEpochSecond());
    }
}
