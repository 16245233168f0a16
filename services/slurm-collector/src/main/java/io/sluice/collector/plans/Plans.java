package io.sluice.collector.plans;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.Startup;
import io.sluice.collector.live.Followers;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.api.Problem;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import io.sluice.slurm.Slurm;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Stores the plans that services publish, and decides on their approval. */
@Startup
@Singleton
class Plans {
    private static final String SCHEDULE = "(schedule)";
    private static final String STANDING_RULE = "(standing rule)";

    private final Site site;
    private final Kit.Service service;
    private final Map<String, Loops.Loop> appliers = new ConcurrentHashMap<>();

    Plans(Site site, Kit kit, Followers followers, Publisher publisher, Loops loops) {
        this.site = site;
        this.service = kit.service("collector");
        for (Site.Cluster cluster : site.clusters()) {
            if (cluster.commands() != null) {
                Slurm slurm =
                        requireNonNull(followers.polled().get(cluster.name())).slurm();
                appliers.put(
                        cluster.name(),
                        loops.start(
                                "Applying plans to " + cluster.name(),
                                Duration.ofSeconds(5),
                                new Applier(
                                        cluster,
                                        slurm,
                                        service.database(),
                                        publisher,
                                        new Holds(cluster.name(), slurm, service.database(), this::store))));
            }
        }
    }

    @Incoming("collector-plans")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox()
                .handle(
                        record,
                        Topic.PLANS,
                        plan -> service.database().run(sql -> {
                            if (plan.source() == Plan.Source.BUDGET) {
                                wish(sql, new Wish(plan));
                            } else {
                                store(sql, plan);
                            }
                        }));
    }

    /** Slurm is asked by the cluster's own loop, so that one which does not answer holds up no other's plans. */
    private void wish(Sql sql, Wish wish) {
        Loops.Loop applier = appliers.get(wish.plan().cluster());
        if (applier == null) {
            store(sql, wish.unseen(PlanTable.latestLike(sql, wish.plan()).orElse(null)));
        } else if (HoldTable.wish(sql, wish)) {
            sql.afterCommit(applier::wake);
        }
    }

    /** Does nothing for a plan that is applied, or being applied. Throws a {@link Problem} with the cause. */
    void approve(String id, String approver, boolean withRemovals) {
        service.database().run(sql -> {
            PlanTable.lock(sql);
            StoredPlan stored = find(sql, id);
            if (stored.state() == StoredPlan.State.APPLIED || stored.state() == StoredPlan.State.APPROVED) {
                return;
            }
            if (!stored.isOpen()) {
                throw Problem.conflict("the plan is out of date, as "
                        + (stored.state() == StoredPlan.State.OUT_OF_DATE
                                ? stored.cause()
                                : "a later one has replaced it")
                        + "; plan again");
            }
            obstacle(stored, withRemovals).ifPresent(cause -> {
                throw Problem.forbidden(cause);
            });
            approve(sql, stored.plan(), approver, withRemovals);
        });
    }

    static StoredPlan find(Sql sql, String id) {
        return PlanTable.find(sql, id).orElseThrow(() -> Problem.notFound("there is no plan " + id));
    }

    /** A schedule repeats itself: only news is stored. */
    private void store(Sql sql, Plan plan) {
        PlanTable.lock(sql);
        if (PlanTable.find(sql, plan.id()).isPresent()) {
            return;
        }
        if (!plan.author().isEmpty()) {
            PlanTable.add(sql, plan, plan.author());
            return;
        }
        Optional<StoredPlan> last = PlanTable.latestLike(sql, plan);
        Optional<StoredPlan> open =
                last.filter(latest -> latest.state().isOpen() || latest.state() == StoredPlan.State.APPROVED);
        if (!open.map(latest -> latest.plan().changes()).orElse(List.of()).equals(plan.changes())
                || (!plan.notes().isEmpty()
                        && !last.map(latest -> latest.plan().notes())
                                .orElse(List.of())
                                .equals(plan.notes()))) {
            PlanTable.add(sql, plan, SCHEDULE);
            last = PlanTable.latestLike(sql, plan);
        }
        last.ifPresent(latest -> PlanTable.confirm(sql, latest.plan(), plan.at()));
        last.filter(latest -> hasStandingRule(plan)
                        && latest.isOpen()
                        && latest.plan().changes().equals(plan.changes())
                        && !latest.changes(false).isEmpty()
                        && obstacle(latest, false).isEmpty())
                .ifPresent(latest -> approve(sql, latest.plan(), STANDING_RULE, false));
    }

    private boolean hasStandingRule(Plan plan) {
        return site.cluster(plan.cluster())
                .map(Site.Cluster::changes)
                .filter(changes -> switch (plan.source()) {
                    case ACCOUNT_SYNC ->
                        changes.sync() != null
                                && changes.sync().approves()
                                && changes.sync().under().equals(plan.under());
                    case IDLE_GPU -> changes.approvesCancellations();
                    case BUDGET -> changes.approvesBudgets();
                    case SHARE_POLICY -> false;
                })
                .isPresent();
    }

    private void approve(Sql sql, Plan plan, String approver, boolean withRemovals) {
        PlanTable.approve(sql, plan, approver, withRemovals);
        sql.afterCommit(requireNonNull(appliers.get(plan.cluster()))::wake);
    }

    private Optional<String> obstacle(StoredPlan stored, boolean withRemovals) {
        String name = stored.plan().cluster();
        return site.cluster(name)
                .filter(cluster -> cluster.commands() != null)
                .map(cluster -> Applier.notAllowed(cluster, stored.changes(withRemovals)))
                .orElse(Optional.of("Sluice changes only a cluster that it follows through 'commands', which " + name
                        + " is not; run the plan's commands yourself"));
    }
}
