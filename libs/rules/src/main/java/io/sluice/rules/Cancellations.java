package io.sluice.rules;

import io.sluice.contracts.Change;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Run;
import io.sluice.rules.waste.IdleGpu;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plans to cancel the jobs whose GPUs stay idle after two warnings. A plan is repeated while its grounds hold, and withdrawn when they do not. For one thread. */
public final class Cancellations {
    private static final long REPEAT_SECONDS = 15;

    private record Planned(Plan plan, long at) {}

    private Map<Run.Key, Planned> planned = new HashMap<>();

    /** After the episodes have been updated with the docket. */
    public List<Plan> due(Docket docket, Episodes episodes, long now) {
        List<Plan> plans = new ArrayList<>();
        Map<Run.Key, Planned> standing = new HashMap<>();
        for (Docket.Found found : docket.found()) {
            if (found.run() != null
                    && isDue(found, found.run(), episodes)
                    && docket.isFresh(found.subject().cluster())) {
                Run run = found.run().run;
                Planned last = planned.remove(run.key());
                if (last == null || now - last.at() >= REPEAT_SECONDS) {
                    Change change = new Change(
                            Change.Kind.CANCEL_JOB,
                            run.account(),
                            run.user(),
                            String.valueOf(run.start()),
                            run.job(),
                            "");
                    last = new Planned(plan(run.cluster(), run.job(), List.of(change)), now);
                    plans.add(last.plan());
                }
                standing.put(run.key(), last);
            }
        }
        planned.values()
                .forEach(lapsed ->
                        plans.add(plan(lapsed.plan().cluster(), lapsed.plan().under(), List.of())));
        planned = standing;
        return plans;
    }

    private static boolean isDue(Docket.Found found, RunCase run, Episodes episodes) {
        if (!(found.entry().rule instanceof IdleGpu rule)
                || !Change.NAME.matcher(run.run.user()).matches()) {
            return false;
        }
        Episode episode = episodes.of(found);
        return episode != null
                && episode.told()
                && episode.urgentSince() != null
                && rule.isToBeCancelled(run, found.entry().urgentAfterSeconds, episode.urgentSince());
    }

    private static Plan plan(String cluster, String job, List<Change> changes) {
        return Plan.now(cluster, Plan.Source.IDLE_GPU, job, "", changes, List.of());
    }
}
