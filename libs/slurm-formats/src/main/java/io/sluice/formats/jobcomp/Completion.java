package io.sluice.formats.jobcomp;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.States;

/** The rules that the completion plugins' records share. */
final class Completion {
    private Completion() {}

    /** The record of a resize starts at that, by which the next run is known, and ends when it is written: at times a second later. */
    static void endAtResize(RunDraft run, String state) {
        if (state.equals(RunState.RESIZING.name())
                && run.start != null
                && run.end != null
                && run.end - run.start == 1) {
            run.end = run.start;
        }
    }

    /**
     * Sets the state and the elapsed time of a draft whose times are set.
     *
     * @param state empty in the record of a start
     */
    static Run toRun(RunDraft run, String state) {
        run.source = Run.Source.JOBCOMP;
        if (run.end == null) {
            run.state = state.equals(RunState.PENDING.name()) ? RunState.PENDING : RunState.RUNNING;
            run.elapsed = 0L;
        } else {
            // The flag of a requeue is dropped, which leaves the state that the job goes on in.
            RunState read = Intake.value("state", state, States::parse);
            // Likewise a federated job that another cluster has taken is recorded as completed on no nodes.
            run.state = read == RunState.PENDING
                    ? RunState.REQUEUED
                    : read == RunState.COMPLETED && run.nodes.isEmpty() && run.end.equals(run.start)
                            ? RunState.REVOKED
                            : read;
        }
        return run.toRun();
    }
}
