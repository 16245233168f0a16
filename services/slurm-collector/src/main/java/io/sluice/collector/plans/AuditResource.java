package io.sluice.collector.plans;

import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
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
@RolesAllowed(Role.ADMIN)
public class AuditResource {
    /**
     * One step of a plan.
     *
     * @param action planned, approved, command (written before it runs), or the state in which applying ended
     */
    public record AuditRow(
            long number,
            Instant at,
            String actor,
            String action,
            String cluster,
            String plan,
            @Nullable String detail) {}

    public record AuditTotal(long entries) {}

    private final Database database;

    AuditResource(Kit kit) {
        this.database = kit.service("collector").database();
    }

    @GET
    @Operation(
            summary = "Who planned and approved which change to Slurm, and each command that was run, the latest first")
    public Report<AuditRow, AuditTotal> audit(
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("plan") @Nullable String plan,
            @BeanParam Paging paging) {
        Paging.Page<AuditRow> page = database.snapshot(sql -> paging.readNumbered(
                sql,
                "at, actor, action, cluster, plan, detail",
                "collector.audit",
                new Where().andIf("cluster = ?", cluster).andIf("plan = ?", plan),
                row -> new AuditRow(
                        row.getLong("number"),
                        row.getTimestamp(1).toInstant().truncatedTo(ChronoUnit.SECONDS),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        Shown.text(row.getString(6)))));
        return new Report<>(page.rows(), new AuditTotal(page.count()), page.next());
    }
}
