package io.sluice.rules.waste;

import io.sluice.formats.grammar.Durations;
import io.sluice.rules.Activity;
import io.sluice.rules.Finding;
import io.sluice.rules.Names;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;
import java.time.Duration;
import java.util.stream.Stream;

/** A shell or notebook job, known by its name or its partition, has done nothing on any of its CPUs and GPUs. */
public final class IdleInteractive implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
                    "idle-interactive", "Idle interactive job", IdleInteractive::new, RuleType.Trait.OF_CPUS)
            .urgentAfter(Duration.ofHours(4));

    private final Names names;
    private final long after;

    private IdleInteractive(Settings settings) {
        this.names = settings.names("names", RunCase.INTERACTIVE.toArray(String[]::new));
        this.after = settings.seconds("after", Duration.ofHours(1));
    }

    @Override
    public long lookbackSeconds() {
        return after;
    }

    @Override
    public Verdict judge(RunCase run) {
        if (!run.run.holdsNodes() || !(names.has(run.run.name()) || names.has(run.run.partition()))) {
            return Verdict.NO_CONCERN;
        }
        long idle = Long.MAX_VALUE;
        long nodes = 0;
        long gpus = 0;
        boolean worked = false;
        for (Activity node : run.activity) {
            for (Activity.Streak streak : Stream.concat(
                            Stream.ofNullable(node.cpus()), node.gpus().stream().map(Activity.Gpu::streak))
                    .toList()) {
                long lasted = streak.idleSince() == null ? -1 : node.idleSeconds(streak, run);
                idle = Math.min(idle, lasted);
                worked |= lasted < after && streak.followsWork();
            }
            nodes += node.cpus() == null ? 0 : 1;
            gpus += node.gpus().size();
        }
        if (worked) {
            return Verdict.CLEAR;
        }
        if (nodes < run.nodes() || gpus < run.held.gpus()) {
            return Verdict.NEEDS_SAMPLES;
        }
        return idle < after
                ? Verdict.NOT_YET
                : Finding.of("it has done nothing for " + Durations.text(idle), "scancel " + run.run.job())
                        .wasting(Waste.ofCpus((double) run.held.cpus(), idle))
                        .since(run.now - idle);
    }
}
