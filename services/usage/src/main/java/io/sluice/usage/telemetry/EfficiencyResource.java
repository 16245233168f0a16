package io.sluice.usage.telemetry;

import io.quarkus.security.Authenticated;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Database;
import io.sluice.kit.ledger.Grouping;
import io.sluice.kit.ledger.Totals;
import io.sluice.site.Site;
import io.sluice.usage.runs.StartedRuns;
import io.sluice.usage.telemetry.UseSums.Measure;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.math.BigDecimal;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/usage/efficiency")
@Authenticated
public class EfficiencyResource {
    /**
     * How well runs used what they held, each with all its time. A figure covers only the time that was measured, whose
     * part of the whole follows it, and is null if there is none.
     *
     * @param memoryPercent the peaks over what was held
     * @param timeLimitPercent of completed runs: their time over their limits
     * @param failedRuns those that failed, lost a node, or ran out of time or memory
     */
    public record PeriodUse(
            long runs,
            long cpuSeconds,
            long gpuSeconds,
            @Nullable BigDecimal cpuPercent,
            @Nullable BigDecimal cpuMeasuredPercent,
            @Nullable BigDecimal memoryPercent,
            @Nullable BigDecimal memoryMeasuredPercent,
            @Nullable BigDecimal gpuPercent,
            @Nullable BigDecimal gpuMeasuredPercent,
            @Nullable BigDecimal timeLimitPercent,
            long failedRuns,
            long failedCpuSeconds,
            long failedGpuSeconds,
            @Nullable BigDecimal gpuEnergyKwh,
            @Nullable BigDecimal gpuEnergyMeasuredPercent,
            @Nullable BigDecimal cpuEnergyKwh,
            @Nullable BigDecimal cpuEnergyMeasuredPercent,
            @Nullable BigDecimal co2Kg) {}

    private record Sums(List<BigDecimal> amounts) {
        @SuppressWarnings("EnumOrdinal") // the order of the query's columns
        double of(Measure measure) {
            return amounts.get(measure.ordinal()).doubleValue();
        }

        long whole(Measure measure) {
            return Math.round(of(measure));
        }

        @Nullable
        BigDecimal percent(Measure part, Measure whole) {
            return Tally.percent(of(part), of(whole));
        }

        @Nullable
        BigDecimal covered(Measure measured, Measure held) {
            return RunUse.covered(whole(measured), whole(held));
        }

        @Nullable
        Double joules(Measure joules, Measure metered) {
            return of(joules) > 0 || of(metered) > 0 ? Double.valueOf(of(joules)) : null;
        }
    }

    private final Database database;
    private final Totals totals;
    private final Scopes scopes;
    private final Site site;

    EfficiencyResource(Kit kit, Totals totals, Scopes scopes, Site site) {
        this.database = kit.service("usage").database();
        this.totals = totals;
        this.scopes = scopes;
        this.site = site;
    }

    @GET
    @Operation(summary = "The efficiency, failures and energy of the runs that started in the period")
    public Report<Totals.Row<PeriodUse>, PeriodUse> efficiency(@BeanParam Filter filter, @BeanParam Grouping grouping) {
        Totals.Query query = new Totals.Query(scopes.forRuns(), filter, grouping);
        UseSums source = new UseSums(StartedRuns.table(filter, site.timezone()));
        return database.snapshot(sql -> totals.report(sql, source, query, amounts -> use(new Sums(amounts))));
    }

    private PeriodUse use(Sums sums) {
        Double gpuJoules = sums.joules(Measure.GPU_JOULES, Measure.METERED_GPU_SECONDS);
        Double cpuJoules = sums.joules(Measure.CPU_JOULES, Measure.METERED_CPU_SECONDS);
        return new PeriodUse(
                sums.whole(Measure.RUNS),
                sums.whole(Measure.CPU_SECONDS),
                sums.whole(Measure.GPU_SECONDS),
                sums.percent(Measure.BUSY_CPU_SECONDS, Measure.MEASURED_CPU_SECONDS),
                sums.covered(Measure.MEASURED_CPU_SECONDS, Measure.CPU_SECONDS),
                sums.percent(Measure.PEAK_MIB_SECONDS, Measure.MEASURED_MIB_SECONDS),
                sums.covered(Measure.MEASURED_MIB_SECONDS, Measure.MIB_SECONDS),
                sums.percent(Measure.BUSY_GPU_SECONDS, Measure.MEASURED_GPU_SECONDS),
                sums.covered(Measure.MEASURED_GPU_SECONDS, Measure.GPU_SECONDS),
                sums.percent(Measure.LIMITED_SECONDS, Measure.LIMIT_SECONDS),
                sums.whole(Measure.FAILED_RUNS),
                sums.whole(Measure.FAILED_CPU_SECONDS),
                sums.whole(Measure.FAILED_GPU_SECONDS),
                RunUse.kwh(gpuJoules, 1),
                sums.covered(Measure.METERED_GPU_SECONDS, Measure.GPU_SECONDS),
                RunUse.kwh(cpuJoules, 1),
                sums.covered(Measure.METERED_CPU_SECONDS, Measure.CPU_SECONDS),
                RunUse.co2Kg(gpuJoules, cpuJoules, site.telemetry()));
    }
}
