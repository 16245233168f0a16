package io.sluice.rules.waste;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;
import java.time.Duration;

/** A job, or the fullest task of an array, completed with a small part of its memory. What goes with its CPUs or GPUs anyway is not held against it. */
public final class TooMuchMemory implements Rule.OfRun, Rule.OfArray {
    public static final RuleType TYPE = RuleType.of(
            "too-much-memory",
            "Far too much memory",
            TooMuchMemory::new,
            RuleType.Trait.DAILY,
            RuleType.Trait.OF_MEMORY);

    private static final double USUAL_MIB_A_CPU = 4096;

    private final int usedBelowPercent;
    private final long unusedMib;
    private final long after;

    private TooMuchMemory(Settings settings) {
        this.usedBelowPercent = settings.percent("used-below-percent", 20);
        this.unusedMib = 1024L * settings.count("unused-gib", 16);
        this.after = settings.seconds("after", Duration.ofMinutes(30));
    }

    @Override
    public Verdict judge(RunCase run) {
        if (run.run.state() != RunState.COMPLETED || !run.hasRun(after) || run.memoryMib() < unusedMib) {
            return Verdict.NO_CONCERN;
        }
        Double peak = run.peakMemoryMib();
        return peak == null
                ? Verdict.NEEDS_MEMORY_USE
                : run.isTask() ? Verdict.CLEAR : judge(run, peak, run.run.activeSeconds(), "it");
    }

    @Override
    public boolean counts(RunCase task) {
        return task.run.state() == RunState.COMPLETED && task.hasRun(after) && task.peakMemoryMib() != null;
    }

    /** One that ran out of memory, or that ran for long and was not measured, can have needed all of it. */
    @Override
    public long measure(RunCase task) {
        Double peak = task.peakMemoryMib();
        return task.run.state() == RunState.OUT_OF_MEMORY || (peak == null && task.hasRun(after))
                ? task.memoryMib()
                : Math.round(requireNonNullElse(peak, 0.0));
    }

    @Override
    public Verdict judge(RunCase task, Tasks all) {
        return all.counted() == 0
                ? Verdict.NO_CONCERN
                : judge(task, (double) all.greatest(), all.seconds(), "each task");
    }

    private Verdict judge(RunCase run, double peak, long seconds, String who) {
        double share = run.most(shape -> shape.memoryMib() * shape.partFor(run.held));
        double unused = run.memoryMib()
                - Math.max(peak * Requests.HEADROOM, share == 0 ? USUAL_MIB_A_CPU * run.held.cpus() : share);
        return 100 * peak >= (double) usedBelowPercent * run.memoryMib() || unused < (double) unusedMib
                ? Verdict.CLEAR
                : Finding.of(
                                who + " used at most " + Figures.mib(peak / run.nodes()) + " of "
                                        + Figures.mib((double) run.memoryMib() / run.nodes())
                                        + (run.nodes() > 1 ? " on a node" : ""),
                                Requests.memory(peak / run.nodes() * Requests.HEADROOM))
                        .wasting(Waste.ofMemory(unused, seconds));
    }
}
