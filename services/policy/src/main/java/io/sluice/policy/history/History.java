package io.sluice.policy.history;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import io.sluice.policy.SiteRules;
import io.sluice.policy.violations.Violation;
import io.sluice.rules.Entry;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Rulebook;
import io.sluice.rules.RunCase;
import io.sluice.rules.Subject;
import io.sluice.rules.Tally;
import io.sluice.rules.Verdict;
import io.sluice.rules.waste.LongTimeLimit;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges runs that have ended, and keeps the verdicts in one schema's tables. They depend on the runs alone, and not on their order. */
public final class History {
    /** The condition that a violation stands, given the earlier runs of its job. */
    public static final String STANDS = "spare_seconds is null or earlier_seconds <= spare_seconds";

    public static final List<String> TABLES = List.of("violation", "interrupted", "array_tasks");

    /** The run is null for a verdict on a whole array. */
    private record Judged(Violation violation, @Nullable Run run) {}

    private final String schema;
    private final SiteRules.Terms terms;
    private final Predicate<RuleType> isKept;
    private final Tally tally = new Tally();

    public History(String schema, SiteRules.Terms terms, Predicate<RuleType> isKept) {
        this.schema = schema;
        this.terms = terms;
        this.isKept = isKept;
    }

    /** The violations that stand, for a query's {@code from}. */
    public static String standing(String schema) {
        return "(select * from " + schema + ".violation where " + STANDS + ") standing";
    }

    /** The words of a stored violation, which take in the earlier runs of its job. */
    public static Finding words(ResultSet row) throws SQLException {
        long earlier = row.getLong("earlier_seconds");
        return earlier == 0
                ? Finding.of(row.getString("evidence"), row.getString("advice"))
                : LongTimeLimit.overAllRuns(row.getLong("active_seconds") + earlier, row.getLong("limit_seconds"));
    }

    /** What all calls of {@link #apply} have added and taken back. */
    public Tally tally() {
        return tally;
    }

    /** Returns the violations of the runs as the changes leave them. */
    public List<Violation> apply(Sql sql, List<RunChanges.Change> changes) {
        List<Run> replaced = RunChanges.former(changes);
        List<Run> current = RunChanges.current(changes);
        List<Run> judgedBefore =
                replaced.stream().filter(run -> run.end() != null).toList();
        // During an import the statistics lag far behind.
        sql.execute("set local enable_seqscan = off");
        sql.deleteRuns(
                schema + ".violation", judgedBefore.stream().map(Run::key).toList());
        judgedBefore.forEach(run -> judge(run, (entry, verdict) -> tally.add(entry.type, run.cluster(), verdict, -1)));

        List<Judged> found = new ArrayList<>();
        for (Run run : current) {
            if (run.end() != null) {
                judge(run, (entry, verdict) -> {
                    tally.add(entry.type, run.cluster(), verdict, 1);
                    if (verdict instanceof Finding finding && isKept.test(entry.type)) {
                        found.add(new Judged(
                                new Violation(
                                        entry.type,
                                        Subject.of(run),
                                        finding,
                                        run.lastHeld(),
                                        terms.price(finding.waste(), run)),
                                run));
                    }
                });
            }
        }
        for (Rulebook.Page page : terms.rules().of(Rule.OfArray.class)) {
            if (isKept.test(page.type())) {
                new ArrayTasks(schema, page, terms, tally)
                        .apply(sql, replaced, current)
                        .forEach(violation -> found.add(new Judged(violation, null)));
            }
        }
        sql.copy(
                schema + ".violation (" + Violation.COLUMNS + ", spare_seconds, active_seconds, limit_seconds)",
                found,
                (judged, row) -> {
                    Long spare = judged.violation().finding().spareSeconds();
                    Run run = spare == null ? null : judged.run();
                    judged.violation()
                            .write(row)
                            .addOrNull(spare)
                            .addOrNull(run == null ? null : Long.valueOf(run.activeSeconds()))
                            .addOrNull(run == null ? null : run.timeLimitSeconds());
                });
        addUpEarlierRuns(sql, replaced, current, found);
        sql.execute("set local enable_seqscan = on");
        return found.stream().map(Judged::violation).toList();
    }

    private void judge(Run run, BiConsumer<Entry, Verdict> verdicts) {
        terms.rules().judge(RunCase.of(run, terms.surroundings()), terms.surroundings(), verdicts);
    }

    /** A requeue makes the controller forget a run, which then stays unended, and can have taken any time, until slurmdbd's record comes. */
    private void addUpEarlierRuns(Sql sql, List<Run> replaced, List<Run> current, List<Judged> found) {
        List<Run> gone = replaced.stream().filter(History::mayGoOn).toList();
        List<Run> come = current.stream().filter(History::mayGoOn).toList();
        sql.deleteRuns(schema + ".interrupted", gone.stream().map(Run::key).toList());
        sql.copy(
                schema + ".interrupted (submit, job_id, cluster, active_seconds)",
                come,
                (run, row) -> row.add(run.submit())
                        .add(run.jobId())
                        .add(run.cluster())
                        .addOrNull(run.end() == null ? null : Long.valueOf(run.activeSeconds())));
        sql.execute(
                """
                update %1$s.violation own set earlier_seconds = (
                  select coalesce(sum(coalesce(earlier.active_seconds, own.limit_seconds)), 0) from %1$s.interrupted earlier
                  where earlier.job_id = own.job_id and earlier.cluster = own.cluster and earlier.submit < own.submit)
                where spare_seconds is not null and job_id = any(?::bigint[] || array(select job_id from %1$s.interrupted where job_id = any(?)))""".formatted(schema),
                Stream.concat(gone.stream(), come.stream())
                        .mapToLong(Run::jobId)
                        .toArray(),
                found.stream()
                        .filter(judged -> judged.violation().finding().spareSeconds() != null)
                        .mapToLong(judged -> judged.violation().subject().jobId())
                        .toArray());
    }

    private static boolean mayGoOn(Run run) {
        return run.state().mayGoOn() || run.holdsNodes();
    }
}
