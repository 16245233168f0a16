package io.sluice.policy.violations;

import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Paging;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Where;
import io.sluice.site.Site;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/violations")
@Authenticated
public class ViolationsResource {
    public record ViolationRow(
            String rule,
            String cluster,
            String job,
            @Nullable String user,
            @Nullable String account,
            Instant at,
            String evidence,
            String advice) {}

    public record ViolationsTotal(long violations) {}

    private final Violations violations;
    private final Scopes scopes;
    private final Clusters clusters;
    private final ZoneId zone;

    ViolationsResource(Violations violations, Scopes scopes, Clusters clusters, Site site) {
        this.violations = violations;
        this.scopes = scopes;
        this.clusters = clusters;
        this.zone = site.timezone();
    }

    @GET
    @Operation(summary = "Violations by runs that ended in the period, the latest submitted first")
    public Report<ViolationRow, ViolationsTotal> violations(@BeanParam Filter filter, @BeanParam Paging paging) {
        Where where = filter.where(scopes.forRuns(), clusters)
                .and("at >= ? and at < ?", filter.fromSecond(zone), filter.toSecond(zone))
                .and(Violations.IS_FIRST_RUN);
        Paging.Page<ViolationRow> page =
                violations.read(sql -> paging.read(sql, "*", Violations.TABLE, where, ViolationsResource::read));
        return new Report<>(page.rows(), new ViolationsTotal(page.count()), page.next());
    }

    private static ViolationRow read(ResultSet row) throws SQLException {
        return new ViolationRow(
                row.getString("rule"),
                row.getString("cluster"),
                row.getString("job"),
                Shown.text(row.getString("user_name")),
                Shown.text(row.getString("account")),
                Instant.ofEpochSecond(row.getLong("at")),
                row.getString("evidence"),
                row.getString("advice"));
    }
}
