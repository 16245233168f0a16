package io.sluice.usage.totals;

import io.quarkus.security.Authenticated;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Totals;
import io.sluice.site.Site;
import io.sluice.usage.runs.StartedRuns;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/usage/largest")
@Authenticated
public class LargestResource {
    private static final int OF_EACH = 10;

    public record LargeRun(
            String cluster,
            String job,
            @Nullable String name,
            @Nullable String user,
            LocalDate day,
            long cpuSeconds,
            long gpuSeconds) {}

    public record LargestTotal(int runs) {}

    private final Database database;
    private final Totals totals;
    private final Scopes scopes;
    private final ZoneId zone;

    LargestResource(Kit kit, Totals totals, Scopes scopes, Site site) {
        this.database = kit.service("usage").database();
        this.totals = totals;
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Operation(
            summary =
                    "Of the runs that started in the period, the ten with the most GPU time and the ten with the most CPU time")
    public Report<LargeRun, LargestTotal> largest(@BeanParam Filter filter) {
        Where where = totals.where(scopes.forRuns(), filter);
        List<LargeRun> rows = database.snapshot(sql -> Stream.of("gpus", "cpus")
                .flatMap(held -> sql
                        .list(
                                "select cluster, case when label = '' then job_id::text else label end, name, user_name, period, cpus * active_seconds, gpus * active_seconds from "
                                        + StartedRuns.table(filter, zone) + where.sql() + " and " + held
                                        + " > 0 order by " + held + " * active_seconds desc, submit, job_id limit "
                                        + OF_EACH,
                                row -> new LargeRun(
                                        row.getString(1),
                                        row.getString(2),
                                        Shown.text(row.getString(3)),
                                        Shown.text(row.getString(4)),
                                        LocalDate.ofEpochDay(row.getInt(5)),
                                        row.getLong(6),
                                        row.getLong(7)),
                                where.values())
                        .stream())
                .distinct()
                .toList());
        return new Report<>(rows, new LargestTotal(rows.size()));
    }
}
