package io.sluice.notifier.silences;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Role;
import io.sluice.formats.grammar.HostList;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.site.Site;
import io.sluice.site.Values;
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

@Path("/api/v1/alerts/silences")
@RolesAllowed(Role.ADMIN)
public class SilencesResource {
    public record SilenceRow(
            long id,
            Instant from,
            Instant until,
            @Nullable String kind,
            @Nullable String cluster,
            @Nullable String place,
            @Nullable String user,
            String author,
            @Nullable String reason) {}

    public record SilencesTotal(int silences) {}

    private static final Duration LONGEST = Duration.ofDays(90);
    private static final int MAX_SILENCES = 200;
    private static final int MAX_PLACES = 20_000;

    private final Site site;
    private final Silences silences;
    private final Scopes scopes;

    SilencesResource(Site site, Silences silences, Scopes scopes) {
        this.site = site;
        this.silences = silences;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "The silences that have not ended")
    public Report<SilenceRow, SilencesTotal> silences() {
        return report(silences.unended(Instant.now()));
    }

    @POST
    @Operation(summary = "Hold back the alerts that match all that is given, for a while")
    public Report<SilenceRow, SilencesTotal> addSilence(
            @QueryParam("kind") @Nullable String kind,
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "Nodes as a host list, or a file system") @QueryParam("place") @Nullable
                    String place,
            @QueryParam("user") @Nullable String user,
            @Parameter(description = "When it begins: now unless given") @QueryParam("from") @Nullable String from,
            @Parameter(description = "How long it lasts, such as 4h; at most 90d") @QueryParam("for") @Nullable
                    String length,
            @QueryParam("reason") @Nullable String reason) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Silence silence = new Silence();
        silence.kind = Parameters.text("kind", kind);
        silence.cluster = Parameters.text("cluster", cluster);
        silence.places = Parameters.text("place", place);
        silence.person = Parameters.text("user", user);
        silence.reason = Parameters.text("reason", reason);
        silence.author = scopes.login();
        Duration lasts = Problem.ifWrong(() -> Values.duration("'for'", requireNonNullElse(length, "")));
        silence.starts = Parameters.moment("from", from, site.timezone(), now);
        silence.ends = silence.starts.plus(lasts);
        int places = Problem.ifWrong(() -> HostList.expand(silence.places)).size();
        if (places == 0 && (silence.kind + silence.cluster + silence.person).isEmpty()) {
            throw Problem.badRequest("name the kind, cluster, place or user to silence");
        }
        if (lasts.isZero() || lasts.compareTo(LONGEST) > 0 || !silence.ends.isAfter(now)) {
            throw Problem.badRequest("a silence ends in the future, and lasts from 1s to " + LONGEST.toDays() + "d");
        }
        if (places > MAX_PLACES || silences.unended(now).size() >= MAX_SILENCES) {
            throw Problem.badRequest("the limits are " + MAX_SILENCES + " silences of " + MAX_PLACES + " places each");
        }
        silences.add(silence);
        return report(List.of(silence));
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "End a silence. What it held back is sent, if it is still open")
    public void removeSilence(@PathParam("id") String id) {
        if (!silences.remove(Parameters.number("id", id))) {
            throw Problem.notFound("there is no silence " + id + "; see 'sluice alerts silences'");
        }
    }

    private static Report<SilenceRow, SilencesTotal> report(List<Silence> all) {
        return new Report<>(
                all.stream()
                        .map(one -> new SilenceRow(
                                requireNonNull(one.id),
                                one.starts,
                                one.ends,
                                Shown.text(one.kind),
                                Shown.text(one.cluster),
                                Shown.text(one.places),
                                Shown.text(one.person),
                                one.author,
                                Shown.text(one.reason)))
                        .toList(),
                new SilencesTotal(all.size()));
    }
}
