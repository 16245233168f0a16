package io.sluice.collector.plans;

import io.sluice.contracts.Change;
import io.sluice.contracts.Labels;
import io.sluice.contracts.Plan;
import java.util.List;

/**
 * A plan, and how far it has come.
 *
 * @param isReplaced whether a later plan of the same cluster, source and subtree has come
 * @param withRemovals whether its approval covers them
 * @param cause why it was refused or failed; otherwise empty
 * @param made how many of its changes were in Slurm when it was last worked on
 */
record StoredPlan(
        Plan plan, State state, boolean isReplaced, String approver, boolean withRemovals, String cause, int made) {
    enum State {
        PENDING,
        APPROVED,
        REMOVALS_PENDING,
        FAILED,
        APPLIED,
        OUT_OF_DATE;

        String label() {
            return Labels.of(this);
        }

        /** Whether it can be approved. */
        boolean isOpen() {
            return this == PENDING || this == REMOVALS_PENDING || this == FAILED;
        }
    }

    boolean isOpen() {
        return state.isOpen() && !isReplaced;
    }

    String label() {
        return state.isOpen() && isReplaced ? "replaced" : state.label();
    }

    /** Those that an approval covers. */
    List<Change> changes(boolean removalsToo) {
        return plan.changes().stream()
                .filter(change -> removalsToo || !change.removes())
                .toList();
    }
}
