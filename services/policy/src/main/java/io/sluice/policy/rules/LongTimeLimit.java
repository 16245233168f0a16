package io.sluice.policy.rules;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.Durations;
import io.sluice.site.Site;
import java.util.Optional;

/**
 * A job completed in a small part of its time limit. The scheduler has to plan for the whole limit, so such a job
 * waits longer and cannot fill gaps. A job that failed or was cancelled says nothing about its limit.
 */
record LongTimeLimit(Site.LongTimeLimit settings) implements Rule {

    @Override
    public String name() {
        return "long-time-limit";
    }

    @Override
    public String title() {
        return "Far too long a time limit";
    }

    @Override
    public Optional<Finding> judge(Run run) {
        Long limit = run.timeLimitSeconds();
        long used = run.activeSeconds();
        if (run.state() != RunState.COMPLETED
                || run.start() == null
                || limit == null
                || used * 100 >= limit * settings.usedBelowPercent()
                || limit - used < settings.unusedAtLeast().toSeconds()) {
            return Optional.empty();
        }
        // Below the limit that it had, in any case.
        long enough = Math.min(Durations.enoughFor(used), (used + limit + 119) / 120 * 60);
        return Optional.of(new Finding(
                "ran " + Durations.text(used) + " of a limit of " + Durations.text(limit),
                "#SBATCH --time=" + Durations.text(enough)));
    }
}
