package io.sluice.rules.waste;

import io.sluice.contracts.Sampled;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;
import java.time.Duration;

/** A job does nothing on its CPUs, or on some of its nodes. A workflow's driver waits by design, so a single core is spared. */
public final class NoCpuUse implements Rule.OfRun {
    public static final RuleType TYPE =
            RuleType.of("no-cpu-use", "No CPU use", NoCpuUse::new, RuleType.Trait.DAILY, RuleType.Trait.OF_CPUS);

    private final int coresAtLeast;
    private final long after;

    private NoCpuUse(Settings settings) {
        this.coresAtLeast = settings.count("cores-at-least", 2);
        this.after = settings.seconds("after", Duration.ofHours(1));
    }

    @Override
    public Verdict judge(RunCase run) {
        if (!run.hasRun(after) || run.held.gpus() > 0 || run.cores() < coresAtLeast) {
            return Verdict.NO_CONCERN;
        }
        Double busy = run.busyCpus();
        if (busy == null) {
            return Verdict.NEEDS_CPU_USE;
        }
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
