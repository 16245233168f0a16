package io.sluice.usage.totals;

import io.quarkus.security.Authenticated;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Dimension;
import io.sluice.kit.ledger.Totals;
import io.sluice.site.Site;
import io.sluice.usage.runs.StartedRuns;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/usage/waits")
@Authenticated
public class WaitsResource {
    /** From when runs could have started, or else were submitted, to their start. Null without runs. */
    public record Waits(
            long runs,
            @Nullable Long meanSeconds,
            @Nullable Long medianSeconds,
            @Nullable Long ninetiethPercentileSeconds,
            @Nullable Long longestSeconds) {}

    private static final Map<Dimension, String> COLUMNS = new TreeMap<>(Map.of(
            Dimension.CLUSTER,
            "cluster",
            Dimension.USER,
            "user_name",
            Dimension.PARTITION,
            "partition",
            Dimension.QOS,
            "qos",
            Dimension.GPU_TYPE,
            "gpu_type",
            Dimension.MONTH,
            "to_char((date '1970-01-01' + period)::timestamp, 'YYYY-MM') collate \"C\""));

    private static final String WAIT = "greatest(0, start - coalesce(eligible, submit))";
    private static final String FIGURES =
            "count(*), round(avg(%1$s))::bigint, percentile_disc(0.5) within group (order by %1$s), percentile_disc(0.9) within group (order by %1$s), max(%1$s)"
                    .formatted(WAIT);

    private final Database database;
    private final Totals totals;
    private final Scopes scopes;
    private final ZoneId zone;

    WaitsResource(Kit kit, Totals totals, Scopes scopes, Site site) {
        this.database = kit.service("usage").database();
        this.totals = totals;
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Operation(summary = "How long the runs that started in the period had waited")
    public Report<Totals.Row<Waits>, Waits> waits(
            @BeanParam Filter filter,
            @Parameter(description = "Any of cluster, user, partition, qos, gpuType and month, with commas between")
                    @QueryParam("by")
                    @Nullable
                    String by) {
        List<Dimension> dimensions = Dimension.listed(by, COLUMNS.keySet(), Dimension.CLUSTER);
        String columns = dimensions.stream().map(COLUMNS::get).collect(Collectors.joining(", "));
        Where where = totals.where(scopes.forRuns(), filter);
        String runs = " from " + StartedRuns.table(filter, zone) + where.sql();
        return database.snapshot(sql -> {
            sql.execute("set local work_mem = '64MB'");
            return new Report<>(
                    sql.list(
                            "select " + FIGURES + ", array[" + columns + "]" + runs + " group by " + columns
                                    + " order by " + columns,
                            row -> new Totals.Row<>(
                                    Totals.group(
                                            dimensions,
                                            List.of((String[]) row.getArray(6).getArray()),
                                            null),
                                    read(row)),
                            where.values()),
                    sql.one("select " + FIGURES + runs, WaitsResource::read, where.values()));
        });
    }

    private static Waits read(ResultSet row) throws SQLException {
        return new Waits(
                row.getLong(1),
                row.getObject(2, Long.class),
                row.getObject(3, Long.class),
                row.getObject(4, Long.class),
                row.getObject(5, Long.class));
    }
}
