package io.sluice.merge;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Makes one record of all observations of a run. The result is the same in any order, with any repeats, and whether
 * they are merged at once or a few at a time into earlier results.
 *
 * <p>The greatest observation in a total order stands, with the {@link Extras} of all. One that is further on in the
 * run's life beats one that is not. Among ended ones accounting beats the controller, and that a completion record;
 * among the others the later one wins.
 */
public final class RunMerge {
    private static final Comparator<Run> BY_TRUST =
            comparing(Run::source).thenComparing(run -> !run.estimated()).thenComparingLong(RunMerge::ownerFields);
    private static final Comparator<Run> BY_TIME = comparingLong(Run::seenAt);
    private static final Comparator<Run> WHEN_ENDED = order(BY_TRUST, BY_TIME);
    private static final Comparator<Run> WHILE_GOING_ON = order(BY_TIME, BY_TRUST);

    /** How far on an observation has its run. A revoked sibling of a federated job never hides the one that ran. */
    private enum Stage {
        WAITING,
        REVOKED,
        RUNAWAY,
        HOLDING,
        ENDED
    }

    private RunMerge() {}

    /** Give it all that is known of each job, as one run can tell which another is. */
    public static Map<Run.Key, Run> of(Collection<Run> observations) {
        Placement placement = new Placement(observations);
        Map<Run.Key, Run> merged = new LinkedHashMap<>();
        for (Run observation : observations) {
            Run run = placement.place(observation);
            merged.merge(run.key(), run, RunMerge::both);
        }
        placement
                .leftBehind()
                .forEach((key, extras) -> merged.computeIfPresent(
                        key, (same, run) -> run.with(run.extras().and(extras))));
        return merged;
    }

    /** Whether later observations of its job can show that the run has this other key. */
    public static boolean mayTurnOutToBe(Run run, Run.Key key) {
        return Placement.mayMove(run, key);
    }

    private static Run both(Run one, Run other) {
        if (one.equals(other)) {
            return one;
        }
        Comparator<Run> order = one.state().hasEnded() ? WHEN_ENDED : WHILE_GOING_ON;
        return (order.compare(one, other) >= 0 ? one : other).with(one.extras().and(other.extras()));
    }

    private static Comparator<Run> order(Comparator<Run> first, Comparator<Run> second) {
        return comparing(RunMerge::stage)
                .thenComparing(first)
                .thenComparing(second)
                .thenComparingLong(RunMerge::otherFields)
                .thenComparing(Run::state)
                .thenComparingLong(run -> -run.activeSeconds()) // a source that knew of suspensions
                .thenComparing(run -> run.with(Extras.NONE).toString());
    }

    private static Stage stage(Run run) {
        if (run.state().hasEnded()) {
            return run.state() == RunState.REVOKED ? Stage.REVOKED : Stage.ENDED;
        }
        return run.overdue() ? Stage.RUNAWAY : run.holdsNodes() ? Stage.HOLDING : Stage.WAITING;
    }

    private static long ownerFields(Run run) {
        return Stream.of(run.user(), run.account(), run.partition(), run.qos())
                .filter(text -> !text.isEmpty())
                .count();
    }

    private static long otherFields(Run run) {
        return Stream.of(run.label(), run.name(), run.nodes())
                        .filter(text -> !text.isEmpty())
                        .count()
                + Stream.of(run.eligible(), run.timeLimitSeconds(), run.waiting())
                        .filter(Objects::nonNull)
                        .count()
                + run.requested().counts().size();
    }
}
