package io.sluice.usage.runs;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.HostList;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.formats.grammar.WaitReasons;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Paging;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Selection;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/queue")
@Authenticated
public class QueueResource {
    /**
     * A job that waits, runs or is suspended. Amounts are what it holds or, while it waits, what each of its tasks asks for.
     *
     * @param tasks how many tasks of an array the row stands for
     * @param start for a waiting job, the scheduler's forecast
     * @param reason why it waits, in Slurm's words, which {@code why} explains
     * @param stale whether no recent poll vouches for the row
     */
    public record QueueRow(
            String cluster,
            String job,
            @Nullable Long tasks,
            RunState state,
            @Nullable String user,
            @Nullable String account,
            @Nullable String partition,
            @Nullable String qos,
            @Nullable Long priority,
            long cpus,
            long memoryMib,
            long gpus,
            Map<String, Long> gpuTypes,
            @Nullable String nodes,
            Instant submit,
            @Nullable Instant start,
            long activeSeconds,
            @Nullable Long timeLimitSeconds,
            @Nullable String reason,
            @Nullable String why,
            @Nullable String name,
            boolean stale) {}

    /** Each task of an array counts. Suspended jobs are among the running. */
    public record QueueTotal(long running, long pending, long gpusInUse, long gpusAskedFor) {}

    private static final Comparator<QueueRow> AS_THEY_START = Comparator.comparing(QueueRow::cluster)
            .thenComparing(row -> row.state() == RunState.PENDING)
            .thenComparing(QueueRow::priority, Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparing(QueueRow::submit);

    private final Database database;
    private final Scopes scopes;
    private final Clusters clusters;

    QueueResource(Kit kit, Scopes scopes, Clusters clusters) {
        this.database = kit.service("usage").database();
        this.scopes = scopes;
        this.clusters = clusters;
        clusters.announceOn(ClusterFact.class, "queue");
    }

    @GET
    @Operation(
            summary = "The jobs that run now, then those that wait by priority, and why. All, unless there is a limit")
    public Report<QueueRow, QueueTotal> queue(
            @BeanParam Selection selection,
            @BeanParam Paging paging,
            @Parameter(description = "Only the jobs on this node") @QueryParam("node") @Nullable String node,
            @Parameter(description = "Lists only the running or the pending jobs. The total still has both")
                    @QueryParam("state")
                    @Nullable
                    String state) {
        if (state != null && !List.of("running", "pending").contains(state)) {
            throw Problem.badRequest("'state' takes running or pending");
        }
        Where where = selection
                .where(scopes.forQueue(), clusters)
                .and("finish is null")
                .andIf("nodes = ? or nodes ~ '[[,]'", node)
                // The end of a requeued or resized job's earlier run can still be on its way.
                // For "not exists", PostgreSQL would read all runs.
                .and("submit >= all (select submit from " + RunTable.NAME
                        + " same where same.job_id = run.job_id and same.cluster = run.cluster)");
        Presence presence = clusters.presence();
        List<QueueRow> rows = database
                .snapshot(sql -> sql.list(
                        "select " + RunTable.COLUMNS + " from " + RunTable.NAME + where.sql() + " order by job_id",
                        RunTable::read,
                        where.values()))
                .stream()
                .filter(run -> !presence.hasVanished(run))
                .filter(run -> node == null || HostList.nodesOf(run).contains(node))
                .map(this::row)
                .sorted(AS_THEY_START)
                .toList();
        Paging.Page<QueueRow> page = paging.slice(rows.stream()
                .filter(row -> state == null || state.equals("pending") == (row.state() == RunState.PENDING))
                .toList());
        return new Report<>(
                page.rows(),
                new QueueTotal(
                        sum(rows, false, row -> 1),
                        sum(rows, true, row -> 1),
                        sum(rows, false, QueueRow::gpus),
                        sum(rows, true, QueueRow::gpus)),
                page.next());
    }

    private QueueRow row(Run run) {
        Tres amounts = run.holdsNodes() ? run.allocated() : run.requested();
        Run.Waiting waiting = requireNonNullElse(run.waiting(), new Run.Waiting("", null, run.start(), null, 0));
        return new QueueRow(
                run.cluster(),
                run.job(),
                JobLabels.tasks(run.job()),
                run.state(),
                Shown.text(run.user()),
                Shown.text(run.account()),
                Shown.text(run.partition()),
                Shown.text(run.qos()),
                waiting.priority(),
                amounts.cpus(),
                amounts.count(Tres.MEMORY),
                amounts.gpus(),
                amounts.gpusByType(),
                Shown.text(run.nodes()),
                Instant.ofEpochSecond(run.submit()),
                Shown.time(waiting.expectedStart()),
                run.activeSeconds(),
                run.timeLimitSeconds(),
                WaitReasons.reason(run),
                WaitReasons.why(run),
                Shown.text(run.name()),
                clusters.isStale(run.cluster()));
    }

    private static long sum(List<QueueRow> rows, boolean pending, ToLongFunction<QueueRow> each) {
        return rows.stream()
                .filter(row -> (row.state() == RunState.PENDING) == pending)
                .mapToLong(row -> requireNonNullElse(row.tasks(), 1L) * each.applyAsLong(row))
                .sum();
    }
}
