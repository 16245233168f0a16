package io.sluice.usage.runs;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Tres;
import io.sluice.kit.db.CopyRows;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The table with one row for each run. */
public final class RunTable {
    static final String NAME = "usage.run";
    static final String FORMER = "usage.former_run";
    static final String COLUMNS = "cluster, job_id, submit, label, name, user_name, account, partition, qos, state,"
            + " eligible, start, finish, active_seconds, time_limit_seconds, nodes, requested, recorded, estimated,"
            + " source, seen_at, reason, priority, expected_start, seen_gpus, cpu_millis, peak_memory_kib, submit_doubt_seconds,"
            + " accrues_from, nice, steps_memory_kib, tasks, sampled";

    private RunTable() {}

    /** At least every stored run of these runs' jobs. */
    static Map<Run.Key, Run> find(Sql sql, List<Run> runs) {
        Map<Run.Key, Run> found = new HashMap<>();
        // During an import the statistics lag far behind, and the planner would read the whole table for each batch.
        sql.execute("set local enable_seqscan = off");
        sql.stream(
                "select " + COLUMNS + " from " + NAME + " where job_id = any(?) and array[cluster] <@ ?::text[]",
                RunTable::read,
                run -> found.put(run.key(), run),
                runs.stream().mapToLong(Run::jobId).toArray(),
                runs.stream().map(Run::cluster).distinct().toArray(String[]::new));
        return found;
    }

    public static List<Run> latestFirst(Sql sql, Where where) {
        return sql.list(
                "select " + COLUMNS + " from " + NAME + where.sql() + " order by submit desc",
                RunTable::read,
                where.values());
    }

    /** Holds for the runs that touch the time from one second to before another. */
    static Where touching(long from, long to) {
        return new Where()
                .and("submit < ? and coalesce(start, submit) < ?", to, to)
                .and("coalesce(finish, seen_at) >= ? or state = 'PENDING'", from);
    }

    /** The number is that of the changes on their partition, by which an export finds them. */
    static void store(Sql sql, List<RunChanges.Change> changes, int partition, long number) {
        sql.deleteRuns(NAME, RunChanges.replaced(changes));
        sql.copy(
                NAME + " (" + COLUMNS + ", " + RunFigures.COLUMNS + ", kafka_partition, number)",
                RunChanges.current(changes),
                (run, row) -> {
                    write(run, row);
                    row.add(partition).add(number);
                });
        sql.copy(
                FORMER + " (submit, job_id, cluster, user_name, account, partition, qos, kafka_partition, number)",
                RunChanges.former(
                        changes.stream().filter(RunTable::leavesItsPlace).toList()),
                (run, row) -> row.add(run.submit())
                        .add(run.jobId())
                        .add(run.cluster())
                        .add(run.user())
                        .add(run.account())
                        .add(run.partition())
                        .add(run.qos())
                        .add(partition)
                        .add(number));
    }

    private static boolean leavesItsPlace(RunChanges.Change change) {
        Run before = change.before();
        Run after = change.after();
        return before != null && (after == null || !place(before).equals(place(after)));
    }

    private static List<String> place(Run run) {
        return List.of(run.user(), run.account(), run.partition(), run.qos());
    }

    static Run read(ResultSet row) throws SQLException {
        String reason = row.getString(22);
        byte[] sampled = row.getBytes(33);
        return new Run(
                row.getString(1),
                row.getLong(2),
                row.getLong(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getString(7),
                row.getString(8),
                row.getString(9),
                RunState.valueOf(row.getString(10)),
                row.getObject(11, Long.class),
                row.getObject(12, Long.class),
                row.getObject(13, Long.class),
                row.getLong(14),
                row.getObject(15, Long.class),
                row.getString(16),
                Tres.parse(row.getString(17)),
                Tres.parse(row.getString(18)),
                row.getBoolean(19),
                Run.Source.valueOf(row.getString(20)),
                row.getLong(21),
                reason == null
                        ? null
                        : new Run.Waiting(
                                reason,
                                row.getObject(23, Long.class),
                                row.getObject(24, Long.class),
                                row.getObject(29, Long.class),
                                row.getLong(30)),
                new Extras(
                        Tres.parse(row.getString(25)),
                        row.getObject(26, Long.class),
                        row.getObject(27, Long.class),
                        row.getObject(31, Long.class),
                        row.getInt(28),
                        row.getLong(32),
                        sampled == null ? null : Codec.decode(sampled, Sampled.class)));
    }

    private static void write(Run run, CopyRows row) {
        row.add(run.cluster())
                .add(run.jobId())
                .add(run.submit())
                .add(run.label())
                .add(run.name())
                .add(run.user())
                .add(run.account())
                .add(run.partition())
                .add(run.qos())
                .add(run.state().name())
                .addOrNull(run.eligible())
                .addOrNull(run.start())
                .addOrNull(run.end())
                .add(run.activeSeconds())
                .addOrNull(run.timeLimitSeconds())
                .add(run.nodes())
                .add(run.requested().toString())
                .add(run.recorded().toString())
                .add(run.estimated())
                .add(run.source().name())
                .add(run.seenAt());
        Run.Waiting waiting = run.waiting();
        if (waiting == null) {
            row.addOrNull(null).addOrNull(null).addOrNull(null);
        } else {
            row.add(waiting.reason()).addOrNull(waiting.priority()).addOrNull(waiting.expectedStart());
        }
        Extras extras = run.extras();
        row.add(extras.gpus().toString())
                .addOrNull(extras.cpuMillis())
                .addOrNull(extras.peakMemoryKib())
                .add(extras.submitDoubtSeconds())
                .addOrNull(waiting == null ? null : waiting.accruesFrom())
                .addOrNull(waiting == null ? null : Long.valueOf(waiting.nice()))
                .addOrNull(extras.stepsMemoryKib())
                .add(extras.tasks())
                .addEncoded(extras.sampled());
        RunFigures.write(run, row);
    }
}
