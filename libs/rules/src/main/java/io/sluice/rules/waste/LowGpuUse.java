package io.sluice.rules.waste;

import io.sluice.contracts.Sampled;
import io.sluice.formats.grammar.Durations;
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

/** A job uses its GPUs, but little. */
public final class LowGpuUse implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
                    "low-gpu-use", "Low GPU use", LowGpuUse::new, RuleType.Trait.DAILY, RuleType.Trait.OF_GPUS)
            .needing("GPU samples");

    private final int belowPercent;
    private final long after;

    private LowGpuUse(Settings settings) {
        this.belowPercent = settings.percent("below-percent", 15);
        this.after = settings.seconds("after", Duration.ofHours(1));
    }

    @Override
    public Verdict judge(RunCase run) {
        if (run.held.gpus() == 0 || !run.hasRun(after)) {
            return Verdict.NO_CONCERN;
        }
        Sampled sampled = run.ofGpus();
        if (sampled == null) {
            return Verdict.NEEDS_GPU_USE;
        }
        // Those that it never used are another rule's.
        double seconds = (double) (sampled.gpuSeconds() - sampled.unusedGpuSeconds());
        long used = run.held.gpus() - sampled.unusedGpus();
        return 100 * sampled.busyGpuSeconds() >= belowPercent * seconds
                ? Verdict.CLEAR
                : Finding.of(
                                "its " + (used == 1 ? "GPU was " : "GPUs were ")
                                        + Figures.percent(sampled.busyGpuSeconds(), seconds) + " busy over "
                                        + Durations.text(run.run.activeSeconds()),
                                used > 1
                                        ? Requests.gpus(run.nodes(), 1)
                                        : "Feed the GPU faster, with larger batches or more data loaders, or run on CPUs")
                        .wasting(Waste.ofGpus(seconds - sampled.busyGpuSeconds()));
    }
}
