package io.sluice.kit.projection;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A service's table {@code (submit, job_id, cluster, run)} of runs that have not ended.
 *
 * @param keeps which of them
 */
public record UnendedRuns(String table, Predicate<Run> keeps) {

    /** Of a requeued or resized job, only the last run goes on. */
    public List<Run> of(Sql sql, String cluster) {
        return sql.list(
                "select distinct on (job_id) run from " + table + " where cluster = ? order by job_id, submit desc",
                row -> Codec.decode(row.getBytes(1), Run.class),
                cluster);
    }

    public void apply(Sql sql, List<RunChanges.Change> changes) {
        sql.deleteRuns(
                table,
                changes.stream()
                        .map(RunChanges.Change::before)
                        .filter(this::isKept)
                        .map(Run::key)
                        .toList());
        sql.copy(
                table + " (submit, job_id, cluster, run)",
                RunChanges.current(changes).stream().filter(this::isKept).toList(),
                (run, row) -> row.add(run.submit())
                        .add(run.jobId())
                        .add(run.cluster())
                        .addEncoded(run));
    }

    public void clear(Sql sql) {
        sql.execute("delete from " + table);
    }

    private boolean isKept(@Nullable Run run) {
        return run != null && keeps.test(run);
    }
}
