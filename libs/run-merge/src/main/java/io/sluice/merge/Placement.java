package io.sluice.merge;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the key of an observation that cannot tell its own, from the other runs of its job.
 *
 * <ul>
 * <li>A completion record has the job's first submit time also after a resize, where slurmdbd opens a run that is known by the time of the resize.
 * <li>A local time in the hour that a clock change repeats has two readings, and another source may know which is meant.
 * </ul>
 */
final class Placement {
    private record Job(String cluster, long id) {
        static Job of(Run run) {
            return new Job(run.cluster(), run.jobId());
        }
    }

    private final Map<Job, TreeSet<Long>> resizes = new HashMap<>();
    private final Set<Run.Key> certain = new HashSet<>();
    private final Map<Run.Key, Extras> leftBehind = new HashMap<>();

    Placement(Collection<Run> observations) {
        boolean anyDoubt = observations.stream().anyMatch(Placement::isInDoubt);
        for (Run run : observations) {
            if (run.state() == RunState.RESIZING) {
                resizes.computeIfAbsent(Job.of(run), job -> new TreeSet<>()).add(run.lastHeld());
            }
            if (anyDoubt && !isInDoubt(run)) {
                certain.add(run.key());
            }
        }
    }

    Run place(Run run) {
        Run dated = isInDoubt(run) ? inItsHour(run) : run;
        return dated.source() == Run.Source.JOBCOMP ? afterItsResize(dated) : dated;
    }

    /** What other sources had added to a completion record under the key that it has now given up. */
    Map<Run.Key, Extras> leftBehind() {
        return leftBehind;
    }

    static boolean mayMove(Run run, Run.Key to) {
        if (!Job.of(run).equals(new Job(to.cluster(), to.jobId())) || to.submit() <= run.submit()) {
            return false;
        }
        Long start = run.start();
        return to.submit() == run.submit() + run.extras().submitDoubtSeconds()
                || (run.source() == Run.Source.JOBCOMP
                        && start != null
                        && (run.state() == RunState.RESIZING ? to.submit() < run.lastHeld() : to.submit() <= start));
    }

    private Run inItsHour(Run run) {
        int shift = run.extras().submitDoubtSeconds();
        long submit = run.submit() + shift;
        if (certain.contains(run.key()) || !certain.contains(new Run.Key(run.cluster(), run.jobId(), submit))) {
            return run;
        }
        Long start = run.start();
        if (start != null && start < submit) {
            start += shift;
        }
        Long end = run.end();
        if (end != null && end < (start == null ? submit : start)) {
            end += shift;
        }
        // A source with no elapsed time has counted from the first reading of the start.
        long active = start == null || end == null ? run.activeSeconds() : Math.min(run.activeSeconds(), end - start);
        return run.moved(submit, start, end, active);
    }

    private Run afterItsResize(Run run) {
        TreeSet<Long> times = resizes.get(Job.of(run));
        if (times == null || run.start() == null) {
            return run;
        }
        // The record of a resize tells only when its run ended. Any other starts at the last resize.
        boolean isResize = run.state() == RunState.RESIZING;
        Long opened = isResize ? times.lower(run.lastHeld()) : times.floor(run.start());
        if (opened == null || opened <= run.submit()) {
            return run;
        }
        leftBehind.merge(run.key(), run.extras(), Extras::and);
        long start = isResize ? opened : run.start();
        return run.moved(opened, start, run.end(), run.lastHeld() - start).with(Extras.NONE);
    }

    private static boolean isInDoubt(Run run) {
        return run.extras().submitDoubtSeconds() > 0;
    }
}
