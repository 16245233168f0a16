package io.sluice.rules.waste;

import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;

/** A job holds many cores, and keeps about one busy. */
public final class SerialJob extends OnCores {
    public static final RuleType TYPE = RuleType.of(
            "serial-job", "Serial job on many cores", SerialJob::new, RuleType.Trait.DAILY, RuleType.Trait.OF_CPUS);

    private static final double LEAST_BUSY = 0.7;
    private static final double MOST_BUSY = 1.05;

    private SerialJob(Settings settings) {
        super(4, settings);
    }

    @Override
    Verdict judge(RunCase run, double busy) {
        return busy < LEAST_BUSY || busy > MOST_BUSY || 2 * neededCores(run, busy) > run.cores()
                ? Verdict.CLEAR
                : Finding.of(
                                "it kept " + Figures.tenths(busy) + " of its " + run.held.cpus()
                                        + " CPUs busy, as a serial program does",
                                Requests.ONE_CPU + keepingMemory(run))
                        .wasting(unneeded(run, busy));
    }
}
