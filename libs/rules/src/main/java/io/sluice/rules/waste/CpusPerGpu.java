package io.sluice.rules.waste;

import static java.util.Objects.requireNonNullElse;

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

/** See {@link PerGpu}. */
public final class CpusPerGpu extends PerGpu {
    public static final RuleType TYPE = RuleType.of(
            "cpus-per-gpu",
            "Too many CPUs for each GPU",
            CpusPerGpu::new,
            RuleType.Trait.DAILY,
            RuleType.Trait.OF_CPUS);

    private CpusPerGpu(Settings settings) {
        super(settings.count("most", 0), settings);
    }

    @Override
    long held(RunCase run) {
        return run.held.cpus();
    }

    @Override
    long ofNode(Hardware.Shape shape) {
        return shape.cpus();
    }

    @Override
    @Nullable
    Double used(RunCase run) {
        Double busy = run.busyCpus();
        return busy == null ? null : busy * run.held.cpus() / run.cores();
    }

    @Override
    Verdict lacking() {
        return Verdict.NEEDS_CPU_USE;
    }

    @Override
    Finding finding(RunCase run, double held, double fair) {
        long cpus = Math.max(1, (long) fair);
        double needed = Math.max(fair * run.held.gpus(), requireNonNullElse(used(run), 0.0));
        return Finding.of(
                        "it held " + Figures.tenths(held) + " CPUs for each GPU, whose share is " + cpus,
                        Requests.cpusPerGpu(cpus))
                .wasting(Waste.ofCpus(Math.max(0, run.held.cpus() - needed), run.run.activeSeconds()));
    }
}
