package io.sluice.rules.waste;

import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;

/** A job with no GPU keeps few of its cores busy, and does not need the others for their memory. */
public final class LowCpuUse extends OnCores {
    public static final RuleType TYPE =
            RuleType.of("low-cpu-use", "Low CPU use", LowCpuUse::new, RuleType.Trait.DAILY, RuleType.Trait.OF_CPUS);

    private final int belowPercent;

    private LowCpuUse(Settings settings) {
        super(4, settings);
        this.belowPercent = settings.percent("below-percent", 25);
    }

    @Override
    Verdict judge(RunCase run, double busy) {
        if (100 * neededCores(run, busy) >= belowPercent * run.cores()) {
            return Verdict.CLEAR;
        }
        long enough = Math.max(1, (long) Math.ceil(busy * Requests.HEADROOM));
        return Finding.of(
                        "it kept " + Figures.tenths(busy) + " of its " + run.held.cpus() + " CPUs busy over "
                                + Durations.text(run.run.activeSeconds()),
                        "#SBATCH "
                                + (run.nodes() > 1 || run.run.extras().tasks() > 1
                                        ? "--ntasks=" + enough + " --cpus-per-task=1"
                                        : "--ntasks=1 --cpus-per-task=" + enough)
                                + keepingMemory(run))
                .wasting(unneeded(run, busy));
    }
}
