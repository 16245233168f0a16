package io.sluice.rules.waste;

import io.sluice.contracts.Sampled;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;

/** A job does nothing on its CPUs, or on some of its nodes. A workflow's driver waits by design, so a single core is spared. */
public final class NoCpuUse extends OnCores {
    public static final RuleType TYPE =
            RuleType.of("no-cpu-use", "No CPU use", NoCpuUse::new, RuleType.Trait.DAILY, RuleType.Trait.OF_CPUS);

    private NoCpuUse(Settings settings) {
        super(2, settings);
    }

    @Override
    Verdict judge(RunCase run, double busy) {
        long seconds = run.run.activeSeconds();
        if (busy < Sampled.IDLE_CPUS) {
            return Finding.of(
                            "its " + run.held.cpus() + " CPUs did " + Durations.text((long) (busy * seconds))
                                    + " of work in " + Durations.text(seconds),
                            "Find out what it waits for; if it only has to wait: " + Requests.ONE_CPU)
                    .wasting(Waste.ofCpus((double) run.held.cpus(), seconds));
        }
        Sampled sampled = run.ofNodes();
        long idle = sampled == null ? 0 : sampled.idleNodes();
        return idle == 0 || idle >= run.nodes()
                ? Verdict.CLEAR
                : Finding.of(
                                "it did nothing on " + idle + " of its " + run.nodes() + " nodes",
                                "#SBATCH --nodes=" + (run.nodes() - idle))
                        .wasting(Waste.ofCpus((double) run.held.cpus() * idle / run.nodes(), seconds));
    }
}
