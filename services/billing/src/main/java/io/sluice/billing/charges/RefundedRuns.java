package io.sluice.billing.charges;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The runs of refunds, kept as the ledger has them. */
public final class RefundedRuns {
    private RefundedRuns() {}

    /** Until the transaction ends no change is applied, so none slips between reading runs and adding them. */
    public static void holdChanges(Sql sql) {
        sql.execute("select from billing.projection for update");
    }

    public static void add(Sql sql, long credit, List<Run> runs) {
        sql.copy(
                "billing.refunded (job_id, submit, credit, cluster, run)",
                runs,
                (run, row) -> row.add(run.jobId())
                        .add(run.submit())
                        .add(credit)
                        .add(run.cluster())
                        .addEncoded(run));
    }

    public static Map<Long, List<Run>> byCredit(Sql sql) {
        return sql
                .list(
                        "select credit, run from billing.refunded where run is not null",
                        row -> Map.entry(row.getLong(1), Codec.decode(row.getBytes(2), Run.class)))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    static void apply(Sql sql, List<RunChanges.Change> changes) {
        Set<Run.Key> refunded = Set.copyOf(sql.list(
                "select cluster, job_id, submit from billing.refunded where job_id = any(?)",
                row -> new Run.Key(row.getString(1), row.getLong(2), row.getLong(3)),
                (Object) changes.stream()
                        .mapToLong(change -> key(change).jobId())
                        .toArray()));
        for (RunChanges.Change change : refunded.isEmpty() ? List.<RunChanges.Change>of() : changes) {
            Run.Key key = key(change);
            if (refunded.contains(key)) {
                sql.execute(
                        "update billing.refunded set run = ? where (job_id, submit, cluster) = (?, ?, ?)",
                        change.after() == null ? null : Codec.encode(change.after()),
                        key.jobId(),
                        key.submit(),
                        key.cluster());
            }
        }
    }

    static void clear(Sql sql) {
        sql.execute("update billing.refunded set run = null");
    }

    private static Run.Key key(RunChanges.Change change) {
        return requireNonNullElse(change.after(), change.before()).key();
    }
}
