package io.sluice.rules.waste;

import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.Durations;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;

/** Most of an array's tasks are so short that starting them costs Slurm as much as they do. */
public final class TinyArrayTasks implements Rule.OfArray {
    public static final RuleType TYPE =
            RuleType.of("tiny-array-tasks", "Flood of tiny array tasks", TinyArrayTasks::new, RuleType.Trait.DAILY);

    private static final long GOOD_SECONDS = 1800;

    private final int tasksAtLeast;
    private final long shorterThan;

    private TinyArrayTasks(Settings settings) {
        this.tasksAtLeast = settings.count("tasks-at-least", 100);
        this.shorterThan = settings.seconds("shorter-than", Duration.ofMinutes(1));
    }

    @Override
    public boolean counts(RunCase task) {
        return task.run.state() == RunState.COMPLETED && task.run.activeSeconds() < shorterThan;
    }

    @Override
    public Verdict judge(RunCase task, Tasks all) {
        long tasks = all.completed();
        long tiny = all.counted();
        long seconds = all.seconds();
        if (tiny < tasksAtLeast || 2 * tiny <= tasks) {
            return Verdict.CLEAR;
        }
        long together = Math.max(2, Math.min(tiny, GOOD_SECONDS / Math.max(1, seconds / tiny)));
        return Finding.of(
                tiny + " of its " + tasks + " completed tasks took " + Durations.text(seconds / tiny) + " on average",
                "#SBATCH --array=FIRST-LAST:" + together + "  # and let each task do " + together + " items");
    }
}
