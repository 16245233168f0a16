package io.sluice.rules.waste;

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

/** A job completed with a small part of its memory. What goes with its CPUs or GPUs anyway is not held against it. */
public final class TooMuchMemory implements Rule.OfRun {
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
        if (peak == null) {
            return Verdict.NEEDS_MEMORY_USE;
        }
        // Slurm may have seen only its first node.
        double atMost = run.ofNodes() == null ? peak * run.nodes() : peak;
        double share = run.most(shape -> shape.memoryMib()
                * Math.max(
                        (double) run.held.cpus() / shape.cpus(), (double) run.held.gpus() / Math.max(1, shape.gpus())));
        double unused = run.memoryMib()
                - Math.max(atMost * Requests.HEADROOM, share == 0 ? USUAL_MIB_A_CPU * run.held.cpus() : share);
        return 100 * atMost >= (double) usedBelowPercent * run.memoryMib() || unused < (double) unusedMib
                ? Verdict.CLEAR
                : Finding.of(
                                "it used at most " + Figures.mib(peak) + " of " + Figures.mib((double) run.memoryMib()),
                                Requests.memory(peak * Requests.HEADROOM))
                        .wasting(Waste.ofMemory(unused, run.run.activeSeconds()));
    }
}
