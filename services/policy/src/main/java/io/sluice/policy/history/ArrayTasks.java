package io.sluice.policy.history;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Change;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.kit.db.Sql;
import io.sluice.policy.violations.Violation;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.Rulebook;
import io.sluice.rules.Subject;
import io.sluice.rules.Surroundings;
import io.sluice.rules.Tally;
import io.sluice.rules.Verdict;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps the sums of each array's completed tasks, and judges the arrays whose tasks have changed. */
record ArrayTasks(String schema, Rulebook.Page page, Surroundings surroundings, Tally tally) {

    /** What changes add to one array, and one of its tasks. */
    private static final class Sums {
        final Run task;
        final Rule.OfArray rule;
        long tasks;
        long counted;
        long seconds;
        long lastEnd;

        Sums(Run task, Rule.OfArray rule) {
            this.task = task;
            this.rule = rule;
        }

        void add(Run run, int sign) {
            if (run.state() == RunState.COMPLETED) {
                boolean counts = rule.counts(run);
                tasks += sign;
                counted += counts ? sign : 0;
                seconds += counts ? sign * run.activeSeconds() : 0;
                lastEnd = Math.max(lastEnd, sign * run.lastHeld());
            }
        }
    }

    /** Drops those arrays' violations, and returns the ones that they have now. */
    List<Violation> apply(Sql sql, List<Run> replaced, List<Run> current) {
        Map<Run.Key, Sums> arrays = new LinkedHashMap<>();
        current.forEach(run -> add(arrays, run, 1));
        replaced.forEach(run -> add(arrays, run, -1));
        if (arrays.isEmpty()) {
            return List.of();
        }
        Object[] values = {
            arrays.keySet().stream().mapToLong(Run.Key::submit).toArray(),
            arrays.keySet().stream().mapToLong(Run.Key::jobId).toArray(),
            arrays.keySet().stream().map(Run.Key::cluster).toArray(String[]::new),
            arrays.values().stream().mapToLong(sums -> sums.tasks).toArray(),
            arrays.values().stream().mapToLong(sums -> sums.counted).toArray(),
            arrays.values().stream().mapToLong(sums -> sums.seconds).toArray(),
            arrays.values().stream().mapToLong(sums -> sums.lastEnd).toArray()
        };
        sql.execute(
                "delete from " + schema
                        + ".violation where (submit, job_id, cluster) in (select * from unnest(?::bigint[], ?::bigint[], ?::text[])) and rule = ?",
                values[0],
                values[1],
                values[2],
                page.type().name());
        return sql
                .list(
                        "insert into " + schema
                                + ".array_tasks as old select * from unnest(?::bigint[], ?::bigint[], ?::text[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[])"
                                + " on conflict (job_id, submit, cluster) do update set tasks = old.tasks + excluded.tasks, counted = old.counted + excluded.counted,"
                                + " seconds = old.seconds + excluded.seconds, last_end = greatest(old.last_end, excluded.last_end) returning *",
                        row -> judge(row, arrays),
                        values)
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private void add(Map<Run.Key, Sums> arrays, Run run, int sign) {
        int end = run.label().indexOf('_');
        if (end > 0 && run.end() != null && Change.JOB.matcher(run.label()).matches()) {
            page.entryFor(run, surroundings)
                    .ifPresent(entry -> arrays.computeIfAbsent(
                                    new Run.Key(
                                            run.cluster(),
                                            Long.parseLong(run.label().substring(0, end)),
                                            run.submit()),
                                    key -> new Sums(run, (Rule.OfArray) entry.rule))
                            .add(run, sign));
        }
    }

    private Optional<Violation> judge(ResultSet row, Map<Run.Key, Sums> arrays) throws SQLException {
        Run.Key key = new Run.Key(row.getString("cluster"), row.getLong("job_id"), row.getLong("submit"));
        Sums added = requireNonNull(arrays.get(key));
        Run task = added.task;
        tally.add(page.type(), key.cluster(), Verdict.CLEAR, added.tasks);
        return added.rule.judge(row.getLong("tasks"), row.getLong("counted"), row.getLong("seconds"))
                        instanceof Finding finding
                ? Optional.of(new Violation(
                        page.type(),
                        new Subject(
                                key.cluster(),
                                "",
                                key.jobId(),
                                key.submit(),
                                Long.toString(key.jobId()),
                                task.user(),
                                task.account(),
                                task.partition(),
                                task.qos()),
                        finding,
                        row.getLong("last_end"),
                        null))
                : Optional.empty();
    }
}
