package io.sluice.formats.jobcomp;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.States;

/** The rules that the completion plugins' records share. */
final class Completion {
    private Completion() {}

    /**
     * Sets the state and the elapsed time of a draft whose times are set.
     *
     * @param state empty in the record of a start
     */
    static Run toRun(RunDraft run, String state) {
        run.source = Run.Source.JOBCOMP;
        if (run.end == null) {
            run.state = RunState.RUNNING;
            run.elapsed = 0L;
        } else {
            // The flag of a requeue is dropped, which leaves the state that the job goes on in.
            RunState read = Intake.value("state", state, States::parse);
            run.state = read == RunState.PENDING ? RunState.REQUEUED : read;
        }
        return run.toRun();
    }
}
