package io.sluice.collector.plans;

import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import io.sluice.contracts.Plan;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a budget wants an account's jobs held, and the plan that follows from what Slurm has. */
record Wish(Plan plan) {
    Wish {
        if (plan.changes().size() != 1
                || plan.changes().get(0).kind().permission != Change.Permission.BUDGETS
                || !plan.changes().get(0).account().equals(plan.under())) {
            throw new IllegalArgumentException("a budget's plan holds or releases the one account that it is under");
        }
    }

    String account() {
        return plan.under();
    }

    boolean holds() {
        return plan.changes().get(0).kind() == Change.Kind.HOLD_JOBS;
    }

    /**
     * It has neither changes nor notes if there is nothing to do or tell.
     *
     * @param limit the account's GrpJobs; null if there is no such account
     * @param replaced what a hold of Sluice's replaced; null if it has none there
     * @param last the account's latest plan
     */
    Plan given(@Nullable String limit, @Nullable String replaced, @Nullable StoredPlan last) {
        boolean isHeld = Change.HELD.equals(limit);
        if (holds()) {
            if (limit == null) {
                return remark("no jobs are held, as " + plan.cluster() + " has no account " + account());
            }
            return isHeld ? nothing() : hold(limit);
        }
        if (replaced != null) {
            return isHeld
                    ? with(
                            List.of(new Change(Change.Kind.RELEASE_JOBS, account(), "", Change.HELD, replaced, "")),
                            plan.notes())
                    : remark("nothing is released, as " + account() + " no longer has the GrpJobs=0 of its hold");
        }
        if (isHeld && last != null) {
            return remark("the GrpJobs=0 of " + account() + " stays, as Sluice did not set it");
        }
        return last != null && last.isOpen()
                ? remark("the jobs of " + account() + " need no longer be held")
                : nothing();
    }

    /** The same for a cluster whose limits cannot be read. */
    Plan unseen(@Nullable StoredPlan last) {
        if (holds()) {
            return hold(null);
        }
        return last != null && last.isOpen()
                ? remark("if you have set GrpJobs=0 on " + account() + ", restore its earlier value")
                : nothing();
    }

    private Plan hold(@Nullable String limit) {
        return account().equals(Association.ROOT)
                ? remark("root is never held, as that would stop the whole cluster")
                : with(List.of(new Change(Change.Kind.HOLD_JOBS, account(), "", limit, "", "")), plan.notes());
    }

    private Plan remark(String note) {
        return with(
                List.of(), Stream.concat(plan.notes().stream(), Stream.of(note)).toList());
    }

    private Plan nothing() {
        return with(List.of(), List.of());
    }

    private Plan with(List<Change> changes, List<String> notes) {
        return new Plan(plan.id(), plan.cluster(), plan.source(), account(), "", plan.at(), changes, notes);
    }
}
