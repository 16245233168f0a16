package io.sluice.usage.runs;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Paging;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.pricing.Prices;
import io.sluice.site.Site;
import io.sluice.usage.telemetry.JobUses;
import io.sluice.usage.telemetry.NextRequest;
import io.sluice.usage.telemetry.RunUse;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** Job search. */
@Path("/api/v1/runs")
@Authenticated
public class RunsResource {
    public record RunsTotal(long runs) {}

    private final Database database;
    private final Scopes scopes;
    private final Clusters clusters;
    private final Site site;
    private final Tariffs tariffs;

    RunsResource(Kit kit, Scopes scopes, Clusters clusters, Site site, Tariffs tariffs) {
        this.database = kit.service("usage").database();
        this.scopes = scopes;
        this.clusters = clusters;
        this.site = site;
        this.tariffs = tariffs;
    }

    @GET
    @Operation(summary = "Runs that touch the period, the latest submitted first")
    public Report<RunRow, RunsTotal> runs(
            @BeanParam Filter filter,
            @BeanParam Paging paging,
            @Parameter(description = "An id such as 123, 123_4 or 123+1. An array's id finds all its tasks")
                    @QueryParam("job")
                    @Nullable
                    String job,
            @Parameter(description = "States such as FAILED, with commas between") @QueryParam("state") @Nullable
                    String state,
            @Parameter(description = "A part of the job's name, in any case") @QueryParam("name") @Nullable
                    String name) {

        Where where = filter.where(scopes.forRuns(), clusters)
                .and(RunTable.touching(filter.fromSecond(site.timezone()), filter.toSecond(site.timezone())))
                .andIf("state = any(?)", state == null ? null : states(state))
                .andIf("strpos(lower(name), lower(?)) > 0", name);
        if (job != null && job.matches("\\d{1,18}")) {
            where.and(
                    "job_id = ? or (label <> '' and (label ^@ ? or label ^@ ?))",
                    Long.parseLong(job),
                    job + "_",
                    job + "+");
        } else {
            where.andIf("label <> '' and label = any(?)", job == null ? null : labels(job));
        }
        Paging.Page<Run> page =
                database.snapshot(sql -> paging.read(sql, RunTable.COLUMNS, RunTable.NAME, where, RunTable::read));
        Function<Run, RunUse> uses = database.snapshot(sql -> JobUses.of(sql, page.rows(), site.telemetry()));
        Map<Long, Long> runsOfJob =
                page.rows().stream().collect(Collectors.groupingBy(Run::jobId, Collectors.counting()));
        Presence presence = clusters.presence();
        Prices prices = tariffs.prices();
        return new Report<>(
                page.rows().stream()
                        .map(run -> {
                            RunUse use = uses.apply(run);
                            return RunRow.of(
                                    run,
                                    prices,
                                    presence,
                                    use,
                                    job == null
                                            ? null
                                            : NextRequest.of(run, use, runsOfJob.getOrDefault(run.jobId(), 0L) == 1));
                        })
                        .toList(),
                new RunsTotal(page.count()),
                page.next());
    }

    /** A task that waits, or was cancelled while it did, is part of a range. */
    private String[] labels(String job) {
        List<String> labels = new ArrayList<>(List.of(job));
        Matcher task = Pattern.compile("(\\d{1,18})_(\\d{1,9})").matcher(job);
        if (task.matches()) {
            database
                    .snapshot(sql -> sql.list(
                            "select label from " + RunTable.NAME + " where label <> '' and label ^@ ?",
                            row -> row.getString(1),
                            task.group(1) + "_["))
                    .stream()
                    .filter(label -> JobLabels.waits(label, Long.parseLong(task.group(2))))
                    .forEach(labels::add);
        }
        return labels.toArray(String[]::new);
    }

    private static String[] states(String text) {
        List<String> known =
                Arrays.stream(RunState.values()).map(RunState::name).toList();
        String[] states = text.toUpperCase(Locale.ROOT).split(",");
        if (!known.containsAll(List.of(states))) {
            throw Problem.badRequest("'state' takes " + String.join(", ", known));
        }
        return states;
    }
}
