package io.sluice.collector.audit;

import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Paging;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/audit")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class AuditResource {
    /**
     * A change that somebody made in Sluice, or one step of a plan.
     *
     * @param action of a plan: planned, approved, command (written before it runs), or the state in which applying ended
     * @param subject the name or id of what was changed; of a plan, its account or job
     */
    public record AuditRow(
            long number,
            Instant at,
            String service,
            String actor,
            String action,
            String subject,
            @Nullable String cluster,
            @Nullable String plan,
            @Nullable String detail) {}

    public record AuditTotal(long entries) {}

    private final Database database;
    private final Scopes scopes;

    AuditResource(Kit kit, Scopes scopes) {
        this.database = kit.service("collector").database();
        this.scopes = scopes;
    }

    @GET
    @Operation(
            summary = "Who changed what, in Sluice and in Slurm, the latest first. Finance sees the entries of billing")
    public Report<AuditRow, AuditTotal> audit(
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("plan") @Nullable String plan,
            @QueryParam("actor") @Nullable String actor,
            @QueryParam("action") @Nullable String action,
            @QueryParam("subject") @Nullable String subject,
            @BeanParam Paging paging) {
        Where where = scopes.forAudit()
                .andIf("cluster = ?", cluster)
                .andIf("plan = ?", plan)
                .andIf("actor = ?", actor)
                .andIf("action = ?", action)
                .andIf("subject = ?", subject);
        Paging.Page<AuditRow> page = database.snapshot(sql -> paging.readNumbered(
                sql,
                "at, service, actor, action, subject, cluster, plan, detail",
                "collector.audit",
                where,
                row -> new AuditRow(
                        row.getLong("number"),
                        row.getTimestamp(1).toInstant().truncatedTo(ChronoUnit.SECONDS),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        Shown.text(row.getString(6)),
                        Shown.text(row.getString(7)),
                        Shown.text(row.getString(8)))));
        return new Report<>(page.rows(), new AuditTotal(page.count()), page.next());
    }
}
