package io.sluice.rules.waste;

import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;

/**
 * A job completed in a small part of its time limit, all its runs taken together; or each task of an array did. The scheduler has to plan for the whole
 * limit, so such a job waits longer and cannot fill gaps. A job that failed or was cancelled says nothing about its limit.
 */
public final class LongTimeLimit implements Rule.OfRun, Rule.OfArray {
    public static final RuleType TYPE =
            RuleType.of("long-time-limit", "Far too long a time limit", LongTimeLimit::new, RuleType.Trait.DAILY);

    private final int usedBelowPercent;
    private final long unusedAtLeast;

    private LongTimeLimit(Settings settings) {
        this.usedBelowPercent = settings.percent("used-below-percent", 10);
        this.unusedAtLeast = settings.seconds("unused-at-least", Duration.ofHours(4));
    }

    /** For a job that took so long in all. */
    public static Finding overAllRuns(long used, long limit) {
        return finding("all its runs took ", used, limit);
    }

    private static Finding finding(String what, long used, long limit) {
        // Below the limit that it had, in any case.
        long enough = Math.min(Durations.enoughFor(used), (used + limit + 119) / 120 * 60);
        return Finding.of(
                what + Durations.text(used) + " of a limit of " + Durations.text(limit), Requests.time(enough));
    }

    @Override
    public Verdict judge(RunCase run) {
        Long limit = run.run.timeLimitSeconds();
        if (run.run.state() != RunState.COMPLETED || run.run.start() == null || limit == null) {
            return Verdict.NO_CONCERN;
        }
        long used = run.run.activeSeconds();
        long spare = most(limit) - used;
        return spare < 0 || run.isTask()
                ? Verdict.CLEAR
                : finding("it ran ", used, limit).unlessEarlierRunsExceed(spare);
    }

    @Override
    public boolean counts(RunCase task) {
        return task.run.state() == RunState.COMPLETED;
    }

    /** A task that was cut short can have needed any time. */
    @Override
    public long measure(RunCase task) {
        return task.run.state().mayGoOn() ? Long.MAX_VALUE : task.run.activeSeconds();
    }

    @Override
    public Verdict judge(RunCase task, Tasks all) {
        Long limit = task.run.timeLimitSeconds();
        return limit == null || all.counted() == 0 || all.greatest() > most(limit)
                ? Verdict.CLEAR
                : finding("its longest task ran ", all.greatest(), limit);
    }

    /** That a job can take of this limit, and be flagged. */
    private long most(long limit) {
        return Math.min(Math.floorDiv(limit * usedBelowPercent - 1, 100), limit - unusedAtLeast);
    }
}
