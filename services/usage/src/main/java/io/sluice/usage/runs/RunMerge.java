package io.sluice.usage.runs;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import io.sluice.contracts.Run;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Decides which of two observations of a run stands. It takes the greater in a total order, so the same observations
 * give the same run in any order and however often they are repeated.
 *
 * <p>An ended run beats one that goes on. Among ended ones, accounting beats the controller, and then the fuller and
 * the later record wins. Among the others the later one wins.
 */
final class RunMerge {
    private static final Comparator<Run> BY_TRUST =
            comparing(Run::source).thenComparing(run -> !run.estimated()).thenComparingLong(RunMerge::knownFields);

    private static final Comparator<Run> BY_TIME = comparingLong(Run::seenAt).thenComparing(Run::state);

    private static final Comparator<Run> WHEN_ENDED = order(BY_TRUST, BY_TIME);
    private static final Comparator<Run> WHILE_GOING_ON = order(BY_TIME, BY_TRUST);

    private RunMerge() {}

    static Run of(Run known, Run observed) {
        if (known.equals(observed)) {
            return known;
        }
        Comparator<Run> order = known.state().hasEnded() ? WHEN_ENDED : WHILE_GOING_ON;
        return order.compare(known, observed) >= 0 ? known : observed;
    }

    private static Comparator<Run> order(Comparator<Run> first, Comparator<Run> second) {
        return comparing((Run run) -> run.state().hasEnded())
                .thenComparing(first)
                .thenComparing(second)
                .thenComparingLong(run -> -run.activeSeconds()) // a source that knew of suspensions
                .thenComparing(Run::toString);
    }

    /** Whose run it is counts for more than all other fields together. */
    private static long knownFields(Run run) {
        return 10
                        * Stream.of(run.user(), run.account(), run.partition(), run.qos())
                                .filter(text -> !text.isEmpty())
                                .count()
                + Stream.of(
                                run.label(),
                                run.name(),
                                run.nodes(),
                                run.requested().toString())
                        .filter(text -> !text.isEmpty())
                        .count()
                + Stream.of(run.eligible(), run.timeLimitSeconds())
                        .filter(Objects::nonNull)
                        .count();
    }
}
