package io.sluice.policy.history;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.kit.db.Sql;
import io.sluice.policy.SiteRules;
import io.sluice.policy.violations.Violation;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.Rulebook;
import io.sluice.rules.RunCase;
import io.sluice.rules.Subject;
import io.sluice.rules.Tally;
import io.sluice.rules.Verdict;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Keeps one rule's sums of each array's tasks, and judges an array once all of them have ended. An array is known by its id and
 * its user, as a task that is requeued gets another submit time.
 */
record ArrayTasks(String schema, Rulebook.Page page, SiteRules.Terms terms, Tally tally) {

    private record Key(String cluster, long id, String user) {}

    /** What changes add to one array. */
    private static final class Sums {
        final Rule.OfArray rule;

        /** One that has run, if any has. */
        RunCase task;

        long unended;
        long completed;
        long counted;
        long seconds;
        long greatest;
        long lastEnd;

        Sums(RunCase task, Rule.OfArray rule) {
            this.task = task;
            this.rule = rule;
        }

        void add(RunCase one, int sign) {
            if (one.run.end() == null) {
                unended += sign;
                return;
            }
            boolean counts = rule.counts(one);
            task = sign > 0 && one.run.start() != null ? one : task;
            completed += one.run.state() == RunState.COMPLETED ? sign : 0;
            counted += counts ? sign : 0;
            seconds += counts ? sign * one.run.activeSeconds() : 0;
            greatest = Math.max(greatest, sign * rule.measure(one));
            lastEnd = Math.max(lastEnd, sign * one.run.lastHeld());
        }
    }

    /** Drops the violations of the arrays that these runs are tasks of, and returns the ones that they have now. */
    List<Violation> apply(Sql sql, List<Run> replaced, List<Run> current) {
        Map<Key, Sums> arrays = new LinkedHashMap<>();
        current.forEach(run -> add(arrays, run, 1));
        replaced.forEach(run -> add(arrays, run, -1));
        if (arrays.isEmpty()) {
            return List.of();
        }
        Object ids = arrays.keySet().stream().mapToLong(Key::id).toArray();
        Object clusters = arrays.keySet().stream().map(Key::cluster).toArray(String[]::new);
        Object users = arrays.keySet().stream().map(Key::user).toArray(String[]::new);
        Function<ToLongFunction<Sums>, long[]> column =
                figure -> arrays.values().stream().mapToLong(figure).toArray();
        sql.execute(
                "delete from " + schema
                        + ".violation where (job_id, cluster, user_name) in (select * from unnest(?::bigint[], ?::text[], ?::text[])) and submit = 0 and rule = ?",
                ids,
                clusters,
                users,
                page.type().name());
        return sql
                .list(
                        """
                        insert into %s.array_tasks as old select ?, * from unnest(?::bigint[], ?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[])
                        on conflict (job_id, cluster, user_name, rule) do update set unended = old.unended + excluded.unended, completed = old.completed + excluded.completed,
                          counted = old.counted + excluded.counted, seconds = old.seconds + excluded.seconds, most = greatest(old.most, excluded.most),
                          last_end = greatest(old.last_end, excluded.last_end) returning *""".formatted(schema),
                        row -> judge(row, arrays),
                        page.type().name(),
                        ids,
                        clusters,
                        users,
                        column.apply(sums -> sums.unended),
                        column.apply(sums -> sums.completed),
                        column.apply(sums -> sums.counted),
                        column.apply(sums -> sums.seconds),
                        column.apply(sums -> sums.greatest),
                        column.apply(sums -> sums.lastEnd))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private void add(Map<Key, Sums> arrays, Run run, int sign) {
        long array = JobLabels.arrayOf(run.label());
        if (array > 0) {
            RunCase task = RunCase.of(run, terms.surroundings());
            page.entryFor(run, terms.surroundings())
                    .ifPresent(entry -> arrays.computeIfAbsent(
                                    new Key(run.cluster(), array, run.user()),
                                    key -> new Sums(task, (Rule.OfArray) entry.rule))
                            .add(task, sign));
        }
    }

    private Optional<Violation> judge(ResultSet row, Map<Key, Sums> arrays) throws SQLException {
        Key key = new Key(row.getString("cluster"), row.getLong("job_id"), row.getString("user_name"));
        Sums added = requireNonNull(arrays.get(key));
        Run task = added.task.run;
        tally.add(page.type(), key.cluster(), Verdict.CLEAR, added.rule instanceof Rule.OfRun ? 0 : added.completed);
        Rule.OfArray.Tasks all = new Rule.OfArray.Tasks(
                row.getLong("completed"), row.getLong("counted"), row.getLong("seconds"), row.getLong("most"));
        return row.getLong("unended") == 0 && added.rule.judge(added.task, all) instanceof Finding finding
                ? Optional.of(new Violation(
                        page.type(),
                        new Subject(
                                key.cluster(),
                                "",
                                key.id(),
                                0,
                                Long.toString(key.id()),
                                task.user(),
                                task.account(),
                                task.partition(),
                                task.qos()),
                        finding,
                        row.getLong("last_end"),
                        terms.price(finding.waste(), task)))
                : Optional.empty();
    }
}
