package io.sluice.policy.violations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Paging;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.DatedTree;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Where;
import io.sluice.policy.exemptions.Exemption;
import io.sluice.policy.exemptions.Exemptions;
import io.sluice.policy.history.History;
import io.sluice.policy.history.RunFollower;
import io.sluice.rules.Finding;
import io.sluice.rules.Rulebook;
import io.sluice.site.Site;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/violations")
@Authenticated
public class ViolationsResource {
    /** A run's verdict at its end replaces what the same rule found while it ran. With a condition inside the union, a page would sort all rows. */
    private static final String ALL = """
            (select *, cluster || '/' || rule || '/' || user_name || '/' || submit || '/' || key tie from (
              select *, ''::text as key, false urgent, at resolved, true counts from policy.violation
              union all
              select at, submit, job_id, cpu_seconds, gpu_seconds, memory_mib_seconds, active_seconds, limit_seconds, spare_seconds,
                earlier_seconds, units, cluster, rule, resource, place, job, user_name, account, partition, qos, evidence, advice,
                key, urgent, resolved,
                job_id = 0 or not (exists (select from policy.violation other where %2$s and other.resource = own.resource)
                  or exists (select from policy.episode other where %2$s and other.resource = own.resource
                    and other.rule <> own.rule and other.resolved is null and own.resolved is not null))
              from policy.episode own) own
            where (%1$s) and (key = '' or not exists (select from policy.violation other where %2$s and other.rule = own.rule))) shown""".formatted(
            History.STANDS, "(other.job_id, other.submit, other.cluster) = (own.job_id, own.submit, own.cluster)");

    /**
     * One violation.
     *
     * @param place its nodes or file system, where it is about those
     * @param state open, urgent or resolved; that of a run which has ended is resolved
     * @param at when it opened, or its run ended
     * @param advice the line for the script, or the action, that mends it
     */
    public record ViolationRow(
            String rule,
            @Nullable String cluster,
            @Nullable String job,
            @Nullable String user,
            @Nullable String account,
            @Nullable String place,
            String state,
            Instant at,
            @Nullable Instant resolved,
            String evidence,
            String advice,
            @JsonUnwrapped Wasted wasted) {}

    /** Time that two rules find wasted counts once. */
    public record ViolationsTotal(
            long violations, long open, @JsonUnwrapped Wasted wasted) {}

    private final RunFollower runs;
    private final Exemptions exemptions;
    private final Scopes scopes;
    private final Clusters clusters;
    private final Site site;
    private final Tariffs tariffs;

    ViolationsResource(
            RunFollower runs, Exemptions exemptions, Scopes scopes, Clusters clusters, Site site, Tariffs tariffs) {
        this.runs = runs;
        this.exemptions = exemptions;
        this.scopes = scopes;
        this.clusters = clusters;
        this.site = site;
        this.tariffs = tariffs;
    }

    @GET
    @Operation(
            summary =
                    "Violations that were open in the period, or whose runs ended in it, the latest first. Exempt ones are left out")
    public Report<ViolationRow, ViolationsTotal> violations(
            @BeanParam Filter filter,
            @BeanParam Paging paging,
            @QueryParam("rule") @Nullable String rule,
            @Parameter(description = "An id such as 123 or 123_4. An array's id finds all its tasks")
                    @QueryParam("job")
                    @Nullable
                    String job,
            @Parameter(description = "Only those that have not resolved") @QueryParam("open") boolean open) {
        Where where = filter.dated(scopes.forRuns(), DatedTree.ofSeconds(clusters, tariffs, "at"))
                .and(
                        "at < ? and (resolved is null or resolved >= ?)",
                        filter.toSecond(site.timezone()),
                        filter.fromSecond(site.timezone()))
                .andIf(
                        "rule = ?",
                        rule == null
                                ? null
                                : Problem.ifWrong(() -> Rulebook.type(rule)).name())
                .andIf(Exemption.OF_JOB, job)
                .and(open ? "resolved is null" : "true");
        return runs.read(sql -> {
            exemptions.read(sql, filter.fromSecond(site.timezone())).leaveOut(where);
            ViolationsTotal total = sql.one(
                    "select count(*), count(*) filter (where resolved is null), " + Wasted.SUMS + " from " + ALL
                            + where.sql(),
                    row -> new ViolationsTotal(row.getLong(1), row.getLong(2), Wasted.read(row, tariffs.usualPrice())),
                    where.values());
            Paging.Page<ViolationRow> page =
                    paging.read(sql, "*", ALL, where, List.of("at", "job_id", "tie"), total.violations(), this::read);
            return new Report<>(page.rows(), total, page.next());
        });
    }

    private ViolationRow read(ResultSet row) throws SQLException {
        Long resolved = row.getObject("resolved", Long.class);
        Finding finding = History.words(row);
        return new ViolationRow(
                row.getString("rule"),
                Shown.text(row.getString("cluster")),
                Shown.text(row.getString("job")),
                Shown.text(row.getString("user_name")),
                Shown.text(row.getString("account")),
                Shown.text(row.getString("place")),
                resolved != null ? "resolved" : row.getBoolean("urgent") ? "urgent" : "open",
                Instant.ofEpochSecond(row.getLong("at")),
                Shown.time(resolved),
                finding.evidence(),
                finding.advice(),
                Wasted.read(row, tariffs.usualPrice()));
    }
}
