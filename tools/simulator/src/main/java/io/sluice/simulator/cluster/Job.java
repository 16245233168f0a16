package io.sluice.simulator.cluster;

import io.sluice.contracts.RunState;
import io.sluice.simulator.university.Habit;

/**
 * What was submitted, with the fate that awaits it.
 *
 * @param label the id that people see, such as 17_3 for a task of an array
 * @param seconds how long it will run
 */
public record Job(
        long id,
        String label,
        Habit habit,
        String user,
        String account,
        long limitSeconds,
        long seconds,
        RunState outcome,
        Habit.Use use) {

    /** Its next run after a requeue, which completes. */
    Job resumed() {
        return new Job(id, label, habit, user, account, limitSeconds, seconds, RunState.COMPLETED, use);
    }
}
