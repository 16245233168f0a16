package io.sluice.collector.plans;

import io.sluice.collector.live.PollFindings;
import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Change;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Plan;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.site.Site;
import io.sluice.slurm.Sacctmgr;
import io.sluice.slurm.Slurm;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes one cluster's approved plans, one after the other. It first reads the accounts anew, and runs nothing unless every
 * change is made already or finds its old value. So a plan that a crash cut short simply goes on.
 */
final class Applier implements Loops.Pass {
    private static final Duration GROUNDS_LIFE = Duration.ofSeconds(45);

    private final Site.Cluster cluster;
    private final Slurm slurm;
    private final Database database;
    private final Publisher publisher;
    private final Holds holds;

    Applier(Site.Cluster cluster, Slurm slurm, Database database, Publisher publisher, Holds holds) {
        this.cluster = cluster;
        this.slurm = slurm;
        this.database = database;
        this.publisher = publisher;
        this.holds = holds;
    }

    /** What the site's file would have to allow, if it does not. */
    static Optional<String> notAllowed(Site.Cluster cluster, List<Change> changes) {
        String lacking = changes.stream()
                .map(change -> change.kind().permission)
                .distinct()
                .sorted()
                .filter(kind -> !cluster.changes().allowed().contains(kind))
                .map(Change.Permission::label)
                .collect(Collectors.joining(", "));
        return lacking.isEmpty()
                ? Optional.empty()
                : Optional.of("Sluice only reads " + cluster.name()
                        + " unless its 'allow-changes' in the site's file says otherwise; this plan needs: " + lacking);
    }

    @Override
    public void run() {
        // The lock keeps a second replica out. Progress is written in transactions of its own.
        database.run(lock -> {
            if (lock.one(
                    "select pg_try_advisory_xact_lock(hashtext(?))",
                    row -> row.getBoolean(1),
                    "collector.plan " + cluster.name())) {
                applyApproved();
                if (holds.review()) {
                    applyApproved();
                }
            }
        });
    }

    private void applyApproved() {
        Stream.generate(() -> database.transaction(sql -> PlanTable.nextApproved(sql, cluster.name())))
                .takeWhile(Optional::isPresent)
                .forEach(next -> apply(next.orElseThrow()));
    }

    private void apply(StoredPlan stored) {
        List<Change> changes = stored.changes(stored.withRemovals());
        StoredPlan.State state = changes.size() < stored.plan().changes().size()
                ? StoredPlan.State.REMOVALS_PENDING
                : StoredPlan.State.APPLIED;
        String cause = "";
        try {
            make(stored, changes);
        } catch (IllegalArgumentException e) {
            state = StoredPlan.State.OUT_OF_DATE;
            cause = String.valueOf(e.getMessage());
        } catch (IOException e) {
            state = StoredPlan.State.FAILED;
            cause = String.valueOf(e.getMessage());
        }
        finish(stored, state, cause);
    }

    private void finish(StoredPlan stored, StoredPlan.State state, String cause) {
        database.run(sql -> PlanTable.finish(sql, stored, state, cause));
    }

    private void make(StoredPlan stored, List<Change> changes) throws IOException {
        Optional<String> refusal = notAllowed(cluster, changes);
        if (refusal.isPresent()) {
            throw new IOException(refusal.get());
        }
        Plan plan = stored.plan();
        if (plan.source() == Plan.Source.IDLE_GPU) {
            cancel(stored, changes.get(0));
            return;
        }
        if (plan.source() == Plan.Source.BUDGET) {
            holds.make(stored, changes.get(0));
            return;
        }
        List<Change> due = readAccounts().due(plan.under(), changes);
        Map<Change, String> answers = new HashMap<>();
        int made = changes.size() - due.size();
        for (Sacctmgr.Step step : Sacctmgr.steps(cluster.name(), due)) {
            int before = made;
            database.run(sql -> PlanTable.progress(sql, plan, before));
            take(stored, step, answers);
            made = Math.min(changes.size(), made + step.changes().size());
        }
        AccountBook after = readAccounts();
        List<Change> missing = changes.stream()
                .filter(change -> change.kind() != Change.Kind.INHERIT_DEFAULT_QOS && !after.isMade(change))
                .toList();
        database.run(sql -> PlanTable.progress(sql, plan, changes.size() - missing.size()));
        if (!missing.isEmpty()) {
            throw new IOException("Slurm lacks the change to " + missing.get(0).subject() + "; sacctmgr said: "
                    + answers.getOrDefault(missing.get(0), "nothing"));
        }
    }

    /** Only on grounds that were confirmed a moment ago, however long the plan has waited for its approval. */
    private void cancel(StoredPlan stored, Change change) throws IOException {
        if (!slurm.isRunning(change)) {
            throw new IllegalArgumentException(change.subject() + " no longer runs");
        }
        if (!database.transaction(sql -> PlanTable.isConfirmed(sql, stored.plan(), GROUNDS_LIFE))) {
            throw new IllegalArgumentException("no recent sample shows that " + change.subject() + " is still idle");
        }
        Sacctmgr.Step step = Sacctmgr.steps(cluster.name(), List.of(change)).get(0);
        database.run(sql -> PlanTable.audit(sql, stored.plan(), stored.approver(), "command", step.line()));
        slurm.cancel(step.words());
        database.run(sql -> PlanTable.progress(sql, stored.plan(), 1));
    }

    /** sacctmgr also fails if there was nothing to change. It refuses to remove somebody who has a job, which holds up no other removal. */
    private void take(StoredPlan stored, Sacctmgr.Step step, Map<Change, String> answers) throws IOException {
        database.run(sql -> PlanTable.audit(sql, stored.plan(), stored.approver(), "command", step.line()));
        try {
            String answer = slurm.change(step.words());
            step.changes().forEach(change -> answers.put(change, answer));
        } catch (IOException e) {
            List<Change> left = step.changes().stream()
                    .filter(Predicate.not(readAccounts()::isMade))
                    .toList();
            if (!left.stream().allMatch(Change::removes)) {
                throw new IOException(e.getMessage() + " (for " + step.line() + ")", e);
            }
            for (Change removal : left) {
                answers.put(removal, String.valueOf(e.getMessage()));
                if (step.changes().size() > 1) {
                    List<Sacctmgr.Step> alone = Sacctmgr.steps(cluster.name(), List.of(removal));
                    take(stored, alone.getLast(), answers);
                }
            }
        }
    }

    /** Publishes them too, so that the next plan starts from them. */
    private AccountBook readAccounts() throws IOException {
        List<ClusterFact> facts = new ArrayList<>();
        slurm.accounts(new PollFindings(run -> {}, facts::add));
        Publication publication = publisher.begin();
        facts.forEach(publication::fact);
        publication.finish();
        return AccountBook.of(facts).orElseThrow(() -> new IOException("slurmdbd lists no associations"));
    }
}
