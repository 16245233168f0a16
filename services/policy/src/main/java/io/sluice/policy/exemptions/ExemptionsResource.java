package io.sluice.policy.exemptions;

import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Announces;
import io.sluice.kit.api.Moments;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.rules.Rulebook;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Announces({"exemptions", "violations"})
@Path("/api/v1/exemptions")
@RolesAllowed(Role.ADMIN)
public class ExemptionsResource {
    private static final int MAX_KEPT = 5000;

    public record ExemptionsTotal(int exemptions) {}

    /**
     * The conditions, reason and time of a new exemption.
     *
     * @param from a time or a date; now unless given, and all time for a job
     * @param until likewise, or a duration from now such as 7d
     */
    public record ExemptionRequest(
            @Nullable String rule,
            @Nullable String cluster,
            @Nullable String user,
            @Nullable String account,
            @Nullable String job,
            @Nullable String place,
            @Nullable String from,
            @Nullable String until,
            @Nullable String reason) {}

    private final Kit.Service service;
    private final Scopes scopes;
    private final ZoneId zone;

    ExemptionsResource(Kit kit, Scopes scopes, Site site) {
        this.service = kit.service("policy");
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Operation(summary = "The exemptions that have not ended, the latest first")
    public Report<Exemption, ExemptionsTotal> exemptions(
            @Parameter(description = "Also those that have ended or were withdrawn") @QueryParam("all") boolean all) {
        Where where = new Where()
                .andIf(
                        "withdrawn_by is null and until > ?",
                        all ? null : Instant.now().getEpochSecond());
        return report(service.database().snapshot(sql -> Exemptions.list(sql, where)));
    }

    @POST
    @Operation(summary = "Spare a user, account, job, node or file system, for a reason and until an end")
    public Report<Exemption, ExemptionsTotal> exempt(@Nullable ExemptionRequest asked) {
        if (asked == null || asked.reason() == null || asked.reason().isBlank() || asked.until() == null) {
            throw Problem.badRequest("an exemption needs a 'reason' and an end, 'until'");
        }
        List<String> conditions = Stream.of(
                        asked.rule(), asked.cluster(), asked.user(), asked.account(), asked.job(), asked.place())
                .filter(Objects::nonNull)
                .toList();
        if (conditions.isEmpty() || conditions.stream().anyMatch(String::isBlank)) {
            throw Problem.badRequest(
                    "an exemption needs at least one of rule, cluster, user, account, job and place, and none of them blank");
        }
        conditions.forEach(text -> Parameters.text("each condition", text));
        long now = Instant.now().getEpochSecond();
        long from = asked.from() != null ? Moments.parse("from", asked.from(), zone) : asked.job() != null ? 0 : now;
        long until = Moments.ahead("until", asked.until(), zone);
        if (until <= from) {
            throw Problem.badRequest("'until' must be later than 'from', which is now unless given");
        }
        String rule = asked.rule();
        Exemption exemption = new Exemption(
                0,
                rule == null ? null : Problem.ifWrong(() -> Rulebook.type(rule)).name(),
                asked.cluster(),
                asked.user(),
                asked.account() == null ? null : asked.account().toLowerCase(Locale.ROOT),
                asked.job(),
                asked.place(),
                Instant.ofEpochSecond(from),
                Instant.ofEpochSecond(until),
                Parameters.text("reason", asked.reason()),
                scopes.login(),
                null);
        Exemption added = service.database().transaction(sql -> {
            if (Exemptions.list(sql, new Where().and("withdrawn_by is null")).size() >= MAX_KEPT) {
                throw Problem.conflict("exemptions are limited to " + MAX_KEPT
                        + ", with those that have ended; withdraw the oldest, whose violations then show again");
            }
            Exemption stored = Exemptions.add(sql, exemption);
            audit(sql, "exemption-added", stored);
            return stored;
        });
        return report(List.of(added));
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Withdraw an exemption, so that it covers nothing, past or future")
    public void withdrawExemption(@PathParam("id") long id) {
        service.database().run(sql -> {
            if (Exemptions.list(sql, new Where().and("id = ?", id)).isEmpty()) {
                throw Problem.notFound("there is no exemption " + id);
            }
            Exemptions.withdraw(sql, id, scopes.login())
                    .ifPresent(withdrawn -> audit(sql, "exemption-withdrawn", withdrawn));
        });
    }

    private void audit(Sql sql, String action, Exemption exemption) {
        service.audit(sql, scopes.login(), action, Long.toString(exemption.id()), exemption.inWords());
    }

    private static Report<Exemption, ExemptionsTotal> report(List<Exemption> rows) {
        return new Report<>(rows, new ExemptionsTotal(rows.size()));
    }
}
