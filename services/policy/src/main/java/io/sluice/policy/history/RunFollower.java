package io.sluice.policy.history;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Sql;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.kit.projection.UnendedRuns;
import io.sluice.policy.SiteRules;
import io.sluice.policy.exemptions.Exemptions;
import io.sluice.policy.violations.Announcer;
import io.sluice.policy.violations.Violation;
import io.sluice.rules.Episodes;
import io.sluice.rules.Finding;
import io.sluice.rules.Subject;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Judges each run as it ends and tells of what is news, and keeps those that have not ended. */
@Startup
@Singleton
public class RunFollower implements Projection<SiteRules.Terms> {
    private static final UnendedRuns UNENDED = new UnendedRuns("policy.unended", run -> run.end() == null);

    private final SiteRules rules;
    private final Exemptions exemptions;
    private final Announcer announcer;
    private final Projector<SiteRules.Terms> projector;

    RunFollower(Kit kit, SiteRules rules, Exemptions exemptions, Announcer announcer, Projectors projectors) {
        this.rules = rules;
        this.exemptions = exemptions;
        this.announcer = announcer;
        this.projector = projectors.start(kit.service("policy"), this, "violations", "policy");
    }

    @Incoming("policy-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    public <T> T read(Function<Sql, T> query) {
        return projector.read((sql, terms) -> query.apply(sql));
    }

    /** Differs whenever runs have changed. */
    public long revision(Sql sql) {
        return projector.revision(sql);
    }

    /** By cluster. */
    public Map<String, List<Run>> unended(Sql sql) {
        return sql.list("select distinct cluster from " + UNENDED.table(), row -> row.getString(1)).stream()
                .collect(Collectors.toMap(cluster -> cluster, cluster -> UNENDED.of(sql, cluster)));
    }

    @Override
    public SiteRules.Terms settings() {
        return rules.terms();
    }

    @Override
    public void apply(Sql sql, SiteRules.Terms terms, List<RunChanges.Change> changes) {
        UNENDED.apply(sql, changes);
        History history = new History("policy", terms, rule -> true);
        List<Violation> found = history.apply(sql, changes);
        Tallies.add(sql, false, history.tally().counts());
        long now = Instant.now().getEpochSecond();
        List<Violation> news = found.stream()
                .filter(one -> Math.abs(now - one.at()) <= Episodes.NEWS_SECONDS)
                .toList();
        if (!news.isEmpty()) {
            announce(sql, news);
        }
    }

    @Override
    public void clear(Sql sql) {
        UNENDED.clear(sql);
        Tallies.clear(sql, false);
        History.TABLES.forEach(table -> sql.execute("delete from policy." + table));
    }

    /** Those that stand, and were not found while their runs went on. */
    private void announce(Sql sql, List<Violation> news) {
        Map<List<Object>, Finding> untold = new HashMap<>();
        sql.stream(
                "select * from " + History.standing("policy")
                        + " where job_id = any(?) and not exists (select from policy.episode"
                        + " where (episode.job_id, episode.submit, episode.cluster, episode.rule) = (standing.job_id, standing.submit, standing.cluster, standing.rule))",
                row -> Map.entry(
                        List.<Object>of(
                                row.getString("rule"),
                                row.getString("cluster"),
                                row.getLong("job_id"),
                                row.getLong("submit")),
                        History.words(row)),
                one -> untold.put(one.getKey(), one.getValue()),
                (Object) news.stream().mapToLong(one -> one.subject().jobId()).toArray());
        Exemptions.InForce exempt = exemptions.read(sql, Instant.now().getEpochSecond() - Episodes.NEWS_SECONDS);
        List<Alert> alerts = new ArrayList<>();
        for (Violation one : news) {
            Subject subject = one.subject();
            Finding words = untold.get(
                    List.<Object>of(one.rule().name(), subject.cluster(), subject.jobId(), subject.submit()));
            if (words != null && !exempt.covers(one.rule(), subject, one.at())) {
                alerts.add(announcer.ofTheDay(
                        new Violation(
                                one.rule(), subject, words.wasting(one.finding().waste()), one.at(), one.units()),
                        one.at(),
                        false));
            }
        }
        announcer.publish(sql, alerts);
    }
}
