package io.sluice.policy.review;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.policy.SiteRules;
import io.sluice.policy.exemptions.Exemptions;
import io.sluice.policy.history.History;
import io.sluice.policy.history.RunFollower;
import io.sluice.policy.live.Present;
import io.sluice.policy.violations.Wasted;
import io.sluice.rules.Docket;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Rulebook;
import io.sluice.rules.Subject;
import io.sluice.rules.Tally;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges all of history, and the present, by other rules than the site's. It runs the same code on tables of its own, and keeps nothing. */
@Singleton
class Trial {
    /**
     * Whom one rule would flag.
     *
     * @param place where it is about no person
     * @param runs ended runs, or arrays
     * @param runsToday those that the site's own rules flag
     * @param now what it finds at this moment, whatever its grace
     * @param job with the evidence, the latest that it would flag
     * @param wasted by those runs
     */
    public record Flagged(
            String rule,
            @Nullable String cluster,
            @Nullable String user,
            @Nullable String place,
            long runs,
            long runsToday,
            long now,
            @Nullable String job,
            @Nullable String evidence,
            @JsonUnwrapped Wasted wasted) {
        private List<Object> key() {
            return Arrays.asList(rule, cluster, user, place);
        }

        private Flagged and(Flagged other) {
            Flagged example = evidence != null ? this : other;
            return new Flagged(
                    rule,
                    cluster,
                    user,
                    place,
                    runs + other.runs,
                    runsToday + other.runsToday,
                    now + other.now,
                    example.job,
                    example.evidence,
                    wasted);
        }
    }

    private static final Wasted NOTHING = new Wasted(null, null, null, null, null);

    private final Database database;
    private final SiteRules site;
    private final RunExportClient export;
    private final RunFollower runs;
    private final Present present;
    private final Exemptions exemptions;
    private final Tariffs tariffs;

    Trial(
            Kit kit,
            SiteRules site,
            RunExportClient export,
            RunFollower runs,
            Present present,
            Exemptions exemptions,
            Tariffs tariffs) {
        this.database = kit.service("policy").database();
        this.site = site;
        this.export = export;
        this.runs = runs;
        this.present = present;
        this.exemptions = exemptions;
        this.tariffs = tariffs;
    }

    /** The most flagged first. What each rule has judged is added to the tally. */
    List<Flagged> of(
            Rulebook rules, Predicate<RuleType> isTried, Where ended, Predicate<Subject> isAsked, Tally tally) {
        SiteRules.Terms terms = site.terms(rules);
        Exemptions.InForce exempt = database.snapshot(sql -> exemptions.read(sql, 0));
        exempt.leaveOut(ended).and("rule = any(?)", (Object)
                Rulebook.TYPES.stream().filter(isTried).map(RuleType::name).toArray(String[]::new));
        List<Flagged> all = new ArrayList<>(database.transaction(sql -> {
            History.TABLES.forEach(table -> sql.execute(
                    "create temporary table " + table + " (like policy." + table + " including all) on commit drop"));
            History history = new History("pg_temp", terms, isTried);
            if (Stream.concat(rules.of(Rule.OfRun.class).stream(), rules.of(Rule.OfArray.class).stream())
                    .anyMatch(page -> isTried.test(page.type()))) {
                export.read(some -> history.apply(
                        sql,
                        some.stream()
                                .map(run -> new RunChanges.Change(null, run))
                                .toList()));
            }
            tally.addAll(history.tally());
            return byUser(sql, "pg_temp", ended);
        }));
        runs.read(sql -> byUser(sql, "policy", ended))
                .forEach(today -> all.add(new Flagged(
                        today.rule(), today.cluster(), today.user(), null, 0, today.runs(), 0, null, null, NOTHING)));

        long now = Instant.now().getEpochSecond();
        Docket docket = new Docket(rules, terms.surroundings(), Set.of());
        present.submit(docket, now);
        tally.addAll(docket.tally());
        for (Docket.Found found : docket.found()) {
            Subject subject = found.subject();
            RuleType rule = found.entry().type;
            if (isTried.test(rule) && isAsked.test(subject) && !exempt.covers(rule, subject, now)) {
                all.add(new Flagged(
                        rule.name(),
                        Shown.text(subject.cluster()),
                        Shown.text(subject.user()),
                        subject.user().isEmpty() ? Shown.text(subject.place()) : null,
                        0,
                        0,
                        1,
                        Shown.text(subject.job()),
                        found.finding().evidence(),
                        NOTHING));
            }
        }
        return all.stream().collect(Collectors.toMap(Flagged::key, one -> one, Flagged::and)).values().stream()
                .sorted(Comparator.<Flagged>comparingLong(one -> -one.runs() - one.now())
                        .thenComparing(one -> one.key().toString()))
                .toList();
    }

    private List<Flagged> byUser(Sql sql, String schema, Where where) {
        return sql.list(
                "select rule, cluster, user_name, count(*), max(array[lpad(at::text, 12, '0'), job, evidence]), "
                        + Wasted.SUMS + " from (select *, true counts from " + History.standing(schema) + ") counted"
                        + where.sql() + " group by 1, 2, 3",
                row -> {
                    String[] latest = (String[]) row.getArray(5).getArray();
                    return new Flagged(
                            row.getString(1),
                            row.getString(2),
                            Shown.text(row.getString(3)),
                            null,
                            row.getLong(4),
                            0,
                            0,
                            latest[1],
                            latest[2],
                            Wasted.read(row, tariffs.usualPrice()));
                },
                where.values());
    }
}
