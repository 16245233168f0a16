package io.sluice.collector.plans;

import io.sluice.contracts.Change;
import io.sluice.contracts.Plan;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.slurm.Sacctmgr;
import io.sluice.slurm.Slurm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Holds and releases the jobs of one cluster's accounts, under the lock of its {@link Applier}. The limit that a hold
 * replaces is stored before the command runs, and forgotten only once Slurm is seen without the hold, so no crash loses it.
 */
final class Holds {
    private final String cluster;
    private final Slurm slurm;
    private final Database database;
    private final BiConsumer<Sql, Plan> store;

    Holds(String cluster, Slurm slurm, Database database, BiConsumer<Sql, Plan> store) {
        this.cluster = cluster;
        this.slurm = slurm;
        this.database = database;
        this.store = store;
    }

    /** Plans what Slurm lacks of the wishes that have come since the last time. False if none has. */
    boolean review() {
        List<Wish> wishes = database.transaction(sql -> HoldTable.unreviewed(sql, cluster));
        if (wishes.isEmpty()) {
            return false;
        }
        try {
            Map<String, String> limits = slurm.jobLimits();
            wishes.forEach(wish -> database.run(sql -> review(sql, wish.account(), limits)));
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private void review(Sql sql, String account, Map<String, String> limits) {
        Wish wish = HoldTable.review(sql, cluster, account);
        store.accept(
                sql,
                wish.given(
                        limits.get(account),
                        HoldTable.replaced(sql, cluster, account).orElse(null),
                        PlanTable.latestLike(sql, wish.plan()).orElse(null)));
        if (!Change.HELD.equals(limits.get(account))) {
            HoldTable.forget(sql, cluster, account);
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause if the change no longer fits. */
    void make(StoredPlan stored, Change change) throws IOException {
        if (stored.isReplaced()) {
            throw new IllegalArgumentException("a later one has replaced it");
        }
        String account = change.account();
        boolean holds = change.kind() == Change.Kind.HOLD_JOBS;
        String wanted = holds ? Change.HELD : change.to();
        String limit = limit(account);
        if (!limit.equals(wanted)) {
            if (change.from() != null && !limit.equals(change.from())) {
                throw new IllegalArgumentException("the GrpJobs of " + account + " has changed");
            }
            Sacctmgr.Step step = Sacctmgr.steps(cluster, List.of(change)).get(0);
            database.run(sql -> {
                if (holds) {
                    HoldTable.remember(sql, cluster, account, limit);
                }
                PlanTable.audit(sql, stored.plan(), stored.approver(), "command", step.line());
            });
            String answer = slurm.change(step.words());
            if (!limit(account).equals(wanted)) {
                throw new IOException("Slurm lacks the change to " + change.subject() + "; sacctmgr said: " + answer);
            }
        }
        database.run(sql -> {
            if (!holds) {
                HoldTable.forget(sql, cluster, account);
            }
            PlanTable.progress(sql, stored.plan(), 1);
        });
    }

    private String limit(String account) throws IOException {
        String limit = slurm.jobLimits().get(account);
        if (limit == null) {
            throw new IllegalArgumentException("there is no account " + account);
        }
        return limit;
    }
}
