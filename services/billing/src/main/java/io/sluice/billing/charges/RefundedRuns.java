package io.sluice.billing.charges;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Codec;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import io.sluice.merge.RunMerge;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The runs of refunds, kept as the ledger has them, also where one turns out to have another submit time. */
public final class RefundedRuns {
    private record Refunded(long credit, Run first) {}

    private RefundedRuns() {}

    /** Until the transaction ends no change is applied, so none slips between reading runs and adding them. */
    public static void holdChanges(Sql sql) {
        sql.execute("select from billing.projection for update");
    }

    public static void add(Sql sql, long credit, List<Run> runs) {
        sql.copy(
                "billing.refunded (job_id, submit, credit, cluster, run, first)",
                runs,
                (run, row) -> row.add(run.jobId())
                        .add(run.submit())
                        .add(credit)
                        .add(run.cluster())
                        .addEncoded(run)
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
        Map<Long, List<Refunded>> byJob = sql
                .list(
                        "select credit, first from billing.refunded where job_id = any(?)",
                        row -> new Refunded(row.getLong(1), Codec.decode(row.getBytes(2), Run.class)),
                        (Object) changes.stream()
                                .mapToLong(change -> key(change).jobId())
                                .toArray())
                .stream()
                .collect(Collectors.groupingBy(one -> one.first().jobId()));
        for (RunChanges.Change change : byJob.isEmpty() ? List.<RunChanges.Change>of() : changes) {
            Run.Key key = key(change);
            Run after = change.after();
            List<Refunded> ofJob = byJob.getOrDefault(key.jobId(), List.of());
            if (ofJob.stream().anyMatch(one -> one.first().key().equals(key))) {
                sql.execute(
                        "update billing.refunded set run = ? where (job_id, submit, cluster) = (?, ?, ?)",
                        after == null ? null : Codec.encode(after),
                        key.jobId(),
                        key.submit(),
                        key.cluster());
            } else if (after != null && change.before() == null) {
                ofJob.stream()
                        .filter(one -> RunMerge.mayTurnOutToBe(one.first(), key))
                        .findFirst()
                        .ifPresent(one -> add(sql, one.credit(), List.of(after)));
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
