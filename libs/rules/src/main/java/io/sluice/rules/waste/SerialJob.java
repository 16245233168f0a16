package io.sluice.rules.waste;

import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;

/** A job holds many cores, and keeps about one busy. */
public final class SerialJob implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
            "serial-job", "Serial job on many cores", SerialJob::new, RuleType.Trait.DAILY, RuleType.Trait.OF_CPUS);

    private static final double LEAST_BUSY = 0.7;
    private static final double MOST_BUSY = 1.05;

    private final int coresAtLeast;
    private final long after;

    private SerialJob(Settings settings) {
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
        return busy < LEAST_BUSY || busy > MOST_BUSY || 2 * run.neededCores(busy) > run.cores()
                ? Verdict.CLEAR
                : Finding.of(
                                "it kept " + Figures.tenths(busy) + " of its " + run.held.cpus()
                                        + " CPUs busy, as a serial program does",
                                Requests.ONE_CPU)
                        .wasting(run.unneededCpus(busy));
    }
}
