package io.sluice.rules.waste;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.Hardware;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;
import org.jspecify.annotations.Nullable;

/** See {@link PerGpu}. A job's peak can come at its very end, so only one that has completed tells what it needs. */
public final class MemoryPerGpu extends PerGpu {
    public static final RuleType TYPE = RuleType.of(
            "memory-per-gpu",
            "Too much memory for each GPU",
            MemoryPerGpu::new,
            RuleType.Trait.DAILY,
            RuleType.Trait.OF_MEMORY);

    private MemoryPerGpu(Settings settings) {
        super(1024L * settings.count("most-gib", 0), settings);
    }

    @Override
    long held(RunCase run) {
        return run.memoryMib();
    }

    @Override
    long ofNode(Hardware.Shape shape) {
        return shape.memoryMib();
    }

    @Override
    @Nullable
    Double used(RunCase run) {
        return run.run.state() == RunState.COMPLETED && !run.isTask() ? run.peakMemoryMib() : null;
    }

    @Override
    Verdict lacking() {
        return new Verdict.Unknown("the peak memory of a completed job that is no array");
    }

    @Override
    Finding finding(RunCase run, double held, double fair) {
        double needed = Math.max(fair * run.held.gpus(), requireNonNullElse(run.peakMemoryMib(), 0.0));
        return Finding.of(
                        "it held " + Figures.mib(held) + " for each GPU, whose share is " + Figures.mib(fair),
                        Requests.memoryPerGpu((long) fair))
                .wasting(Waste.ofMemory(Math.max(0, run.memoryMib() - needed), run.run.activeSeconds()));
    }
}
