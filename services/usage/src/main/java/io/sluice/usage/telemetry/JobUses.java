package io.sluice.usage.telemetry;

import io.sluice.contracts.Run;
import io.sluice.formats.grammar.HostList;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The table of what jobs used. */
public final class JobUses {
    private JobUses() {}

    /** One of a run's, and the name of its node. */
    record OnNode(String node, JobUse use) {}

    static void add(Sql sql, Collection<JobUse> uses) {
        if (uses.isEmpty()) {
            return;
        }
        sql.execute(
                """
        insert into usage.job_use as old select * from unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[],
            ?::bigint[], ?::float8[], ?::float8[], ?::bigint[], ?::bigint[], ?::integer[], ?::integer[])
        on conflict (job_id, node, since, gpu) do update set last = greatest(old.last, excluded.last),
            seconds = old.seconds + excluded.seconds, measured_seconds = old.measured_seconds + excluded.measured_seconds,
            idle_seconds = old.idle_seconds + excluded.idle_seconds, work = old.work + excluded.work,
            joules = coalesce(old.joules + excluded.joules, old.joules, excluded.joules),
            peak_mib = greatest(old.peak_mib, excluded.peak_mib), total_mib = greatest(old.total_mib, excluded.total_mib)""",
                uses.stream().mapToLong(use -> use.key().job()).toArray(),
                uses.stream().mapToLong(use -> use.key().since()).toArray(),
                uses.stream().mapToLong(JobUse::last).toArray(),
                uses.stream().mapToLong(JobUse::seconds).toArray(),
                uses.stream().mapToLong(JobUse::measuredSeconds).toArray(),
                uses.stream().mapToLong(JobUse::idleSeconds).toArray(),
                uses.stream().mapToDouble(JobUse::work).toArray(),
                uses.stream().map(JobUse::joules).toArray(Double[]::new),
                uses.stream().map(JobUse::peakMib).toArray(Long[]::new),
                uses.stream().map(JobUse::totalMib).toArray(Long[]::new),
                uses.stream().mapToInt(use -> use.key().node()).toArray(),
                uses.stream().mapToInt(use -> use.key().gpu()).toArray());
    }

    /** For each of these runs, how well it used what it held. */
    public static Function<Run, RunUse> of(Sql sql, List<Run> runs, Site.Telemetry settings) {
        Function<Run, List<OnNode>> uses = find(sql, runs);
        return run -> RunUse.of(run, uses.apply(run), settings);
    }

    /** A node that the run does not hold cannot speak for it. */
    static Function<Run, List<OnNode>> find(Sql sql, List<Run> runs) {
        Map<List<Object>, List<OnNode>> byJob = new HashMap<>();
        sql.stream(
                "select use.*, node.cluster, node.name from usage.job_use use join usage.node on node.id = use.node where job_id = any(?) order by node.name, gpu",
                row -> Map.entry(
                        row.getString("cluster"),
                        new OnNode(
                                row.getString("name"),
                                new JobUse(
                                        new JobUse.Key(
                                                row.getLong(1), row.getInt("node"), row.getLong(2), row.getInt("gpu")),
                                        row.getLong(3),
                                        row.getLong(4),
                                        row.getLong(5),
                                        row.getLong(6),
                                        row.getDouble(7),
                                        row.getObject(8, Double.class),
                                        row.getObject(9, Long.class),
                                        row.getObject(10, Long.class)))),
                found -> byJob.computeIfAbsent(
                                List.of(
                                        found.getKey(),
                                        found.getValue().use().key().job()),
                                job -> new ArrayList<>())
                        .add(found.getValue()),
                (Object) runs.stream()
                        .filter(run -> run.start() != null)
                        .mapToLong(Run::jobId)
                        .toArray());
        if (byJob.isEmpty()) {
            return run -> List.of();
        }
        Spans spans = new Spans(
                sql,
                byJob.values().stream()
                        .mapToLong(found -> found.get(0).use().key().job()));
        return run -> {
            List<OnNode> found = byJob.getOrDefault(List.of(run.cluster(), run.jobId()), List.of());
            Set<String> nodes = found.isEmpty() ? Set.of() : Set.copyOf(HostList.nodesOf(run));
            return found.stream()
                    .filter(one -> (nodes.isEmpty() || nodes.contains(one.node()))
                            && spans.isOf(run.cluster(), run.submit(), one.use()))
                    .toList();
        };
    }
}
