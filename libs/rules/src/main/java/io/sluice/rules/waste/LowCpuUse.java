package io.sluice.rules.waste;

import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;

/** A job with no GPU keeps few of its cores busy, and does not need the others for their memory. */
public final class LowCpuUse implements Rule.OfRun {
    public static final RuleType TYPE =
            RuleType.of("low-cpu-use", "Low CPU use", LowCpuUse::new, RuleType.Trait.DAILY, RuleType.Trait.OF_CPUS);

    private final int belowPercent;
    private final int coresAtLeast;
    private final long after;

    private LowCpuUse(Settings settings) {
        this.belowPercent = settings.percent("below-percent", 25);
        this.coresAtLeast = settings.count("cores-at-least", 4);
        this.after = settings.seconds("after", Duration.ofHours(1));
    }

    @Override
    public Verdict judge(RunCase run) {
        if (!run.hasRun(after) || !run.choseItsCpus() || run.cores() < Math.max(2, coresAtLeast)) {
            return Verdict.NO_CONCERN;
        }
        Double busy = run.busyCpus();
        if (busy == null) {
            return Verdict.NEEDS_CPU_USE;
        }
        if (100 * run.neededCores(busy) >= belowPercent * run.cores()) {
            return Verdict.CLEAR;
        }
        long enough = Math.max(1, (long) Math.ceil(busy * Requests.HEADROOM));
        return Finding.of(
                        "it kept " + Figures.tenths(busy) + " of its " + run.held.cpus() + " CPUs busy over "
                                + Durations.text(run.run.activeSeconds()),
                        "#SBATCH "
                                + (run.nodes() > 1 || run.run.extras().tasks() > 1
                                        ? "--ntasks=" + enough + " --cpus-per-task=1"
                                        : "--ntasks=1 --cpus-per-task=" + enough))
                .wasting(run.unneededCpus(busy));
    }
}
