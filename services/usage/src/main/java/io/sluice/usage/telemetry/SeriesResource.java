package io.sluice.usage.telemetry;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Role;
import io.sluice.contracts.Run;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Moments;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.site.Site;
import io.sluice.usage.runs.RunTable;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/series")
@Authenticated
public class SeriesResource {
    private static final int MAX_POINTS = 500;
    private static final long USUAL_SECONDS = 86_400;

    /** A step with no sample has no row. */
    public record PointsTotal(long stepSeconds) {}

    private final Database database;
    private final Scopes scopes;
    private final ZoneId zone;

    SeriesResource(Kit kit, Scopes scopes, Site site) {
        this.database = kit.service("usage").database();
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Path("nodes/{node}")
    @RolesAllowed(Role.ADMIN)
    @Operation(summary = "A node or one of its GPUs in at most 500 steps of a period: the last day unless given")
    public Report<Point, PointsTotal> nodeSeries(
            @PathParam("node") String node,
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "Such as 0, or 0.3 for a MIG slice") @QueryParam("gpu") @Nullable String gpu,
            @QueryParam("from") @Nullable String from,
            @QueryParam("to") @Nullable String to) {
        long last = Math.min(
                Instant.now().getEpochSecond() + 60, to == null ? Long.MAX_VALUE : Moments.parse("to", to, zone) - 1);
        long first = from == null ? last - USUAL_SECONDS : Moments.past("from", from, zone);
        if (first > last) {
            throw Problem.badRequest("'to' must be later than 'from'");
        }
        Where where = new Where().and("name = ?", node).andIf("cluster = ?", cluster);
        return database.snapshot(sql -> {
            List<Integer> ids =
                    sql.list("select id from usage.node" + where.sql(), row -> row.getInt(1), where.values());
            if (ids.size() != 1) {
                throw ids.isEmpty()
                        ? Problem.notFound("no sample of the node " + node + " is known")
                        : Problem.badRequest("say which 'cluster'");
            }
            return series(
                    sql,
                    ids,
                    first,
                    last,
                    sample -> gpu == null
                            ? sample
                            : only(
                                    sample,
                                    NodeSample.Host.UNKNOWN,
                                    one -> one.label().equals(gpu)));
        });
    }

    @GET
    @Path("jobs/{job}")
    @Operation(
            summary =
                    "What a job's run used on all its nodes, in at most 500 steps: its last run that was sampled, unless another is named")
    public Report<Point, PointsTotal> runSeries(
            @Parameter(description = "Such as 123, 123_4 or 123+1") @PathParam("job") String job,
            @QueryParam("cluster") @Nullable String cluster,
            @Parameter(description = "The run's submit time") @QueryParam("submit") @Nullable String submit) {
        Where where = scopes.forRuns()
                .where()
                .andIf("cluster = ?", cluster)
                .andIf("submit = ?", submit == null ? null : Moments.parse("submit", submit, zone));
        if (job.matches("\\d{1,18}")) {
            where.and("job_id = ?", Long.parseLong(job));
        } else {
            where.and("label <> '' and label = ?", job);
        }
        return database.snapshot(sql -> {
            List<Run> runs = RunTable.latestFirst(sql, where);
            if (runs.stream().map(Run::cluster).distinct().count() > 1) {
                throw Problem.badRequest("say which 'cluster'");
            }
            Function<Run, List<JobUses.OnNode>> find = JobUses.find(sql, runs);
            List<JobUse> uses = runs.stream()
                    .map(find)
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .orElseThrow(() ->
                            Problem.notFound("no sample of job " + job + " is known, or this login may not see it"))
                    .stream()
                    .map(JobUses.OnNode::use)
                    .toList();
            long id = uses.get(0).key().job();
            return series(
                    sql,
                    uses.stream().map(use -> use.key().node()).distinct().toList(),
                    uses.stream().mapToLong(use -> use.key().since()).min().orElseThrow() + 1,
                    uses.stream().mapToLong(JobUse::last).max().orElseThrow(),
                    sample -> only(
                            sample,
                            sample.jobs().stream()
                                    .filter(one -> one.id() == id)
                                    .map(one -> new NodeSample.Host(
                                            null, one.busyCpus(), null, one.memoryMib(), null, null, null, null))
                                    .findFirst()
                                    .orElse(NodeSample.Host.UNKNOWN),
                            one -> Objects.equals(one.job(), id)));
        });
    }

    private static NodeSample only(NodeSample sample, NodeSample.Host host, Predicate<NodeSample.Gpu> isWanted) {
        return new NodeSample(
                sample.at(),
                sample.seconds(),
                host,
                sample.gpus().stream().filter(isWanted).toList(),
                List.of(),
                List.of(),
                List.of());
    }

    /** A step is no shorter than the samples, so that each node has one in each. */
    private static Report<Point, PointsTotal> series(
            Sql sql, List<Integer> nodes, long from, long to, UnaryOperator<NodeSample> part) {
        long step = 0;
        SortedMap<Long, Point.Sum> steps = new TreeMap<>();
        for (int node : nodes) {
            List<NodeSample> samples = new ArrayList<>();
            SeriesTable.read(
                    sql,
                    node,
                    from,
                    to,
                    sample -> Optional.of(part.apply(sample))
                            .filter(own -> !own.tellsNothing())
                            .ifPresent(samples::add));
            samples.sort(Comparator.comparingLong(NodeSample::at));
            if (step == 0 && !samples.isEmpty()) {
                long usual = Math.max(
                        1,
                        samples.stream()
                                .mapToLong(NodeSample::seconds)
                                .sorted()
                                .skip(samples.size() / 2)
                                .findFirst()
                                .orElseThrow());
                long span = nodes.size() == 1
                        ? samples.getLast().at() - samples.get(0).at()
                        : to - from;
                step = usual * (span / usual / (MAX_POINTS - 1) + 1);
            }
            long length = step;
            samples.stream()
                    .collect(Collectors.groupingBy(sample -> sample.at() / length * length))
                    .forEach((at, within) ->
                            steps.computeIfAbsent(at, _ -> new Point.Sum()).add(Thinning.mean(within)));
        }
        return new Report<>(
                steps.entrySet().stream()
                        .map(one -> one.getValue().at(one.getKey()))
                        .toList(),
                new PointsTotal(step));
    }
}
