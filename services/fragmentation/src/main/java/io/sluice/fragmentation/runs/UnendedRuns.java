package io.sluice.fragmentation.runs;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of runs that hold nodes, or wait for GPUs. */
final class UnendedRuns {
    private static final String TABLE = "fragmentation.unended";

    private UnendedRuns() {}

    /** Of a requeued or resized job, only the last run goes on. */
    static List<Run> of(Sql sql, String cluster) {
        return sql.list(
                "select distinct on (job_id) run from " + TABLE + " where cluster = ? order by job_id, submit desc",
                row -> Codec.decode(row.getBytes(1), Run.class),
                cluster);
    }

    static void apply(Sql sql, List<RunChanges.Change> changes) {
        sql.deleteRuns(
                TABLE,
                changes.stream()
                        .map(RunChanges.Change::before)
                        .filter(UnendedRuns::isKept)
                        .map(Run::key)
                        .toList());
        sql.copy(
                TABLE + " (submit, job_id, cluster, run)",
                RunChanges.current(changes).stream().filter(UnendedRuns::isKept).toList(),
                (run, row) -> row.add(run.submit())
                        .add(run.jobId())
                        .add(run.cluster())
                        .add("\\x" + HexFormat.of().formatHex(Codec.encode(run))));
    }

    static void clear(Sql sql) {
        sql.execute("delete from " + TABLE);
    }

    private static boolean isKept(@Nullable Run run) {
        return run != null
                && (run.holdsNodes()
                        || (run.waiting() != null && run.requested().gpus() > 0));
    }
}
