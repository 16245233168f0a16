package io.sluice.policy.violations;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Alerts;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.db.CopyRows;
import io.sluice.kit.db.Sql;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.policy.rules.Rule;
import io.sluice.site.Site;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Judges each run as it changes, keeps what the rules find, and raises alerts for runs that have just ended. */
@Startup
@Singleton
class Violations implements Projection<List<Rule>> {
    static final String TABLE = "policy.violation";
    private static final String INTERRUPTED = "policy.interrupted";

    /** A job that went on from an earlier run only had the rest left to do, so that run is not held against it. */
    static final String IS_FIRST_RUN =
            "not exists (select from " + INTERRUPTED + " earlier where earlier.job_id = violation.job_id"
                    + " and earlier.cluster = violation.cluster and earlier.submit < violation.submit)";

    private static final Set<RunState> CAN_GO_ON =
            EnumSet.of(RunState.REQUEUED, RunState.PREEMPTED, RunState.NODE_FAIL, RunState.RESIZING, RunState.TIMEOUT);

    /** A run that ended longer ago is history, and raises no alert. */
    private static final Duration NEWS = Duration.ofMinutes(15);

    private record Violation(Run run, Rule rule, Rule.Finding finding) {}

    private final Kit.Service service;
    private final List<Rule> rules;
    private final ZoneId zone;
    private final Projector<List<Rule>> projector;

    Violations(Kit kit, Site site, Projectors projectors) {
        this.service = kit.service("policy");
        this.rules = Rule.of(site);
        this.zone = site.timezone();
        this.projector = projectors.start(service, this);
    }

    @Incoming("policy-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    <T> T read(Function<Sql, T> query) {
        return projector.read((sql, settings) -> query.apply(sql));
    }

    @Override
    public List<Rule> settings() {
        return rules;
    }

    @Override
    public void apply(Sql sql, List<Rule> settings, List<RunChanges.Change> changes) {
        List<Run.Key> replaced = RunChanges.replaced(changes);
        sql.deleteRuns(TABLE, replaced);
        sql.deleteRuns(INTERRUPTED, replaced);
        List<Run> interrupted = new ArrayList<>();
        List<Violation> violations = new ArrayList<>();
        for (Run run : RunChanges.current(changes)) {
            // A requeue makes the controller forget a run, which then stays unended until slurmdbd's record comes.
            if (CAN_GO_ON.contains(run.state()) || run.holdsNodes()) {
                interrupted.add(run);
            }
            for (Rule rule : settings) {
                rule.judge(run).ifPresent(finding -> violations.add(new Violation(run, rule, finding)));
            }
        }
        sql.copy(
                INTERRUPTED + " (submit, job_id, cluster)",
                interrupted,
                (run, row) -> row.add(run.submit()).add(run.jobId()).add(run.cluster()));
        sql.copy(
                TABLE
                        + " (submit, job_id, at, cluster, rule, job, user_name, account, partition, qos, evidence, advice)",
                violations,
                Violations::write);
        announce(sql, violations);
    }

    @Override
    public void clear(Sql sql) {
        sql.execute("delete from " + TABLE);
        sql.execute("delete from " + INTERRUPTED);
    }

    /** One alert for a rule on a cluster a day, as it names nobody: the notifier drops repeats of an id. */
    private void announce(Sql sql, List<Violation> violations) {
        long now = Instant.now().getEpochSecond();
        Set<String> announced = new HashSet<>();
        for (Violation violation : violations) {
            Run run = violation.run();
            if (Math.abs(now - run.lastHeld()) > NEWS.toSeconds()) {
                continue;
            }
            String id = violation.rule().name() + "/" + run.cluster() + "/"
                    + LocalDate.ofInstant(Instant.ofEpochSecond(run.lastHeld()), zone);
            if (!announced.contains(id) && counts(sql, run)) {
                announced.add(id);
                String text = "A job " + violation.finding().evidence() + ". This would have done: "
                        + violation.finding().advice() + ". See yours with 'sluice violations'.";
                service.outbox()
                        .add(
                                sql,
                                Topic.ALERTS,
                                0,
                                new Alerts(List.of(new Alert(
                                        id,
                                        violation.rule().name(),
                                        run.cluster(),
                                        Alert.Severity.WARNING,
                                        Alert.State.ONCE,
                                        run.lastHeld(),
                                        true,
                                        new Alert.Words("", "", violation.rule().title(), text, "", ""),
                                        Alert.Whose.NOBODY,
                                        "/"))));
            }
        }
    }

    private static boolean counts(Sql sql, Run run) {
        return sql.one(
                "select exists (select from " + TABLE + " where (submit, job_id, cluster) = (?, ?, ?) and "
                        + IS_FIRST_RUN + ")",
                row -> row.getBoolean(1),
                run.submit(),
                run.jobId(),
                run.cluster());
    }

    private static void write(Violation violation, CopyRows row) {
        Run run = violation.run();
        row.add(run.submit())
                .add(run.jobId())
                .add(run.lastHeld())
                .add(run.cluster())
                .add(violation.rule().name())
                .add(run.job())
                .add(run.user())
                .add(run.account())
                .add(run.partition())
                .add(run.qos())
                .add(violation.finding().evidence())
                .add(violation.finding().advice());
    }
}
