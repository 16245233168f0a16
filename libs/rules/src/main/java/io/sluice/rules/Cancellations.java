package io.sluice.rules;

import io.sluice.contracts.Change;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Run;
import io.sluice.rules.waste.IdleGpu;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Warns twice, and then plans to cancel, a job all of whose GPUs stay idle. Each step keeps its distance from the one before,
 * however late that came, and any break begins them anew. A plan is repeated while its grounds hold, and withdrawn when they do not.
 * For one thread.
 */
public final class Cancellations {
    private static final long REPEAT_SECONDS = 15;

    /** The job is cancelled in so many seconds, at the earliest. */
    public record Warning(Docket.Found found, boolean isLast, long inSeconds) {}

    public record Due(List<Warning> warnings, List<Plan> plans) {}

    /** So many warnings were given in the streak that began then, and the last step was taken at that second. */
    private record Progress(
            long idleSince, int warnings, long at, @Nullable Plan plan) {}

    private Map<Run.Key, Progress> progress = new HashMap<>();

    /** After the episodes have been updated with the docket. */
    public Due due(Docket docket, Episodes episodes, long now) {
        Due due = new Due(new ArrayList<>(), new ArrayList<>());
        Map<Run.Key, Progress> next = new HashMap<>();
        for (Docket.Found found : docket.found()) {
            RunCase run = found.run();
            if (run != null && found.entry().rule instanceof IdleGpu rule && episodes.isOpen(found)) {
                rule.whollyIdle(run).ifPresent(idle -> {
                    Progress last = progress.get(run.run.key());
                    Progress from = last != null && last.idleSince() == idle.since()
                            ? last
                            : new Progress(idle.since(), 0, now, null);
                    next.put(
                            run.run.key(),
                            idle.isCurrent() && docket.isFresh(run.run.cluster())
                                    ? step(from, found, run.run, rule.steps(), idle, now, due)
                                    : new Progress(from.idleSince(), from.warnings(), from.at(), null));
                });
            }
        }
        progress.forEach((key, last) -> {
            Progress current = next.get(key);
            if (last.plan() != null && (current == null || current.plan() == null)) {
                due.plans().add(plan(key.cluster(), last.plan().under(), List.of()));
            }
        });
        progress = next;
        return due;
    }

    private static Progress step(
            Progress from, Docket.Found found, Run run, List<Long> steps, IdleGpu.Idleness idle, long now, Due due) {
        int given = from.warnings();
        long pause = from.plan() != null ? REPEAT_SECONDS : given == 0 ? 0 : steps.get(given) - steps.get(given - 1);
        if (now - from.at() < pause || (given < 2 ? idle.seconds() : idle.sampledSeconds()) < steps.get(given)) {
            return from;
        }
        if (given < 2) {
            due.warnings().add(new Warning(found, given == 1, steps.get(2) - steps.get(given)));
            return new Progress(from.idleSince(), given + 1, now, null);
        }
        Plan plan = plan(
                run.cluster(),
                run.job(),
                List.of(new Change(
                        Change.Kind.CANCEL_JOB,
                        run.account(),
                        run.user(),
                        String.valueOf(run.start()),
                        run.job(),
                        "")));
        due.plans().add(plan);
        return new Progress(from.idleSince(), given, now, plan);
    }

    private static Plan plan(String cluster, String job, List<Change> changes) {
        return Plan.now(cluster, Plan.Source.IDLE_GPU, job, "", changes, List.of());
    }
}
