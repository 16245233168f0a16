package io.sluice.collector.reconcile;

import io.sluice.contracts.Run;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers the outcome of comparing runs with slurmdbd's, for one or more clusters. */
public final class Comparison {
    /**
     * Of the runs that ended in the period, each counted whole.
     *
     * @param differing also those beyond the listed ones
     * @param inFlight runs that differ, but ended so lately that a poll has yet to bring them
     */
    public record ComparisonTotal(
            long runs,
            long slurmRuns,
            long cpuSeconds,
            long slurmCpuSeconds,
            long gpuSeconds,
            long slurmGpuSeconds,
            long differing,
            long repaired,
            long inFlight) {}

    private static final int MAX_LISTED = 100_000;

    private static final class Sums {
        long runs;
        long cpuSeconds;
        long gpuSeconds;

        void add(Run run) {
            runs++;
            cpuSeconds += run.cpuSeconds();
            gpuSeconds += run.gpuSeconds();
        }
    }

    private final List<Difference> listed = new ArrayList<>();
    private final Sums ours = new Sums();
    private final Sums slurms = new Sums();
    private long differing;
    private long repaired;
    private long inFlight;

    /**
     * Compares the same jobs' runs.
     *
     * @param ourRuns those that ended in the period, and those that have not ended
     * @param settled a run that ended later is in flight
     * @param isLost whether a run that has not ended should have
     * @param repair null to repair nothing
     */
    void compare(
            Map<Run.Key, Run> ourRuns,
            Map<Run.Key, Run> slurmsRuns,
            long settled,
            Predicate<Run> isLost,
            @Nullable Consumer<Run> repair) {
        slurmsRuns.forEach((key, run) -> {
            slurms.add(run);
            Difference.between(ourRuns.get(key), run).ifPresent(difference -> {
                if (add(difference, run.lastHeld() > settled) && repair != null) {
                    repair.accept(run);
                    repaired++;
                }
            });
        });
        ourRuns.forEach((key, run) -> {
            if (run.end() != null) {
                ours.add(run);
            }
            if (!slurmsRuns.containsKey(key) && (run.end() != null || isLost.test(run))) {
                add(
                        run.end() != null
                                ? Difference.of(run, Difference.Kind.EXTRA, "slurmdbd does not have it")
                                : Difference.of(
                                        run,
                                        Difference.Kind.VANISHED,
                                        "it counts up to when it was last seen, " + Shown.time(run.seenAt())),
                        run.lastHeld() > settled);
            }
        });
    }

    void unreadable(String cluster, String cause) {
        add(new Difference(cluster, null, null, Difference.Kind.UNREADABLE, cause), false);
    }

    Report<Difference, ComparisonTotal> report() {
        listed.sort(Comparator.comparing(Difference::cluster)
                .thenComparing(Difference::submit, Comparator.nullsLast(Comparator.naturalOrder())));
        return new Report<>(
                listed,
                new ComparisonTotal(
                        ours.runs,
                        slurms.runs,
                        ours.cpuSeconds,
                        slurms.cpuSeconds,
                        ours.gpuSeconds,
                        slurms.gpuSeconds,
                        differing,
                        repaired,
                        inFlight));
    }

    /** Whether it counts. */
    private boolean add(Difference difference, boolean isInFlight) {
        if (isInFlight) {
            inFlight++;
        } else if (differing++ < MAX_LISTED) {
            listed.add(difference);
        }
        return !isInFlight;
    }
}
