package io.sluice.rules.citizenship;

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

/** A job on a small part of a node holds all of its memory, as one does that states none, and is not seen to need it. */
public final class WholeMemory implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
            "whole-memory",
            "A node's whole memory for a small job",
            WholeMemory::new,
            RuleType.Trait.HOUSE,
            RuleType.Trait.DAILY,
            RuleType.Trait.OF_MEMORY);

    private final int atMostPercent;
    private final long after;

    private WholeMemory(Settings settings) {
        this.atMostPercent = settings.percent("at-most-percent", 50);
        this.after = settings.seconds("after", Duration.ofMinutes(10));
    }

    @Override
    public Verdict judge(RunCase run) {
        if (!run.hasRun(after) || run.hardware.wholeNodes() || run.run.state() == RunState.OUT_OF_MEMORY) {
            return Verdict.NO_CONCERN;
        }
        if (!run.hardware.isKnown()) {
            return Verdict.NEEDS_HARDWARE;
        }
        double part = run.most(shape ->
                shape.memoryMib() * run.nodes() != run.memoryMib() ? 0 : shape.partFor(run.held) / run.nodes());
        double needed = Math.max(part * run.memoryMib(), requireNonNullElse(run.peakMemoryMib(), 0.0));
        return part == 0 || 100 * needed > (double) atMostPercent * run.memoryMib()
                ? Verdict.CLEAR
                : Finding.of(
                                "it held all " + Figures.mib((double) run.memoryMib() / run.nodes())
                                        + " of a node with " + Figures.percent(part, 1) + " of its CPUs or GPUs",
                                Requests.memory(Math.max(
                                                part * run.memoryMib(),
                                                Requests.HEADROOM * requireNonNullElse(run.peakMemoryMib(), 0.0))
                                        / run.nodes()))
                        .wasting(Waste.ofMemory(run.memoryMib() - needed, run.run.activeSeconds()));
    }
}
