package io.sluice.rules.waste;

import io.sluice.contracts.RunState;
import io.sluice.contracts.Sampled;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.Finding;
import io.sluice.rules.Names;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;
import java.time.Duration;

/** A job completed on one of the site's best GPUs, with little of its power and of its memory. */
public final class GpuTooPowerful implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
            "gpu-too-powerful",
            "GPU too powerful for the job",
            GpuTooPowerful::new,
            RuleType.Trait.HOUSE,
            RuleType.Trait.DAILY,
            RuleType.Trait.OF_GPUS);

    private final Names types;
    private final String instead;
    private final int belowPercent;
    private final long belowMib;
    private final long after;

    private GpuTooPowerful(Settings settings) {
        this.types = settings.names("types");
        this.instead = settings.text("instead", "");
        this.belowPercent = settings.percent("below-percent", 20);
        this.belowMib = 1024L * settings.count("memory-below-gib", 10);
        this.after = settings.seconds("after", Duration.ofHours(1));
        settings.require(
                !types.isEmpty() && !instead.isEmpty(),
                "gpu-too-powerful needs 'types', and the type to use 'instead'");
    }

    @Override
    public Verdict judge(RunCase run) {
        if (run.run.state() != RunState.COMPLETED
                || run.held.gpus() != 1
                || !run.hasRun(after)
                || !types.has(run.held.mainGpuType())) {
            return Verdict.NO_CONCERN;
        }
        Sampled sampled = run.ofGpus();
        Long peak = sampled == null ? null : sampled.peakGpuMemoryMib();
        if (sampled == null || peak == null) {
            return Verdict.NEEDS_GPU_USE;
        }
        return 100 * sampled.busyGpuSeconds() >= (double) belowPercent * sampled.gpuSeconds() || peak >= belowMib
                ? Verdict.CLEAR
                : Finding.of(
                                "its " + run.held.mainGpuType() + " was "
                                        + Figures.percent(sampled.busyGpuSeconds(), (double) sampled.gpuSeconds())
                                        + " busy, with at most " + Figures.mib(peak.doubleValue()) + " of its memory",
                                "#SBATCH --gres=gpu:" + instead + ":1")
                        .wasting(Waste.ofGpus(sampled.gpuSeconds() - sampled.busyGpuSeconds()));
    }
}
