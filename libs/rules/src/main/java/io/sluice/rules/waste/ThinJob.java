package io.sluice.rules.waste;

import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;

/** A job asked for at least twice the nodes that its CPUs, memory and GPUs fill. One that Slurm spread out by itself is not to blame. */
public final class ThinJob implements Rule.OfRun {
    public static final RuleType OF_CPUS = RuleType.of(
            "thin-cpu-job",
            "CPU job spread thinly over nodes",
            settings -> new ThinJob(false, settings),
            RuleType.Trait.DAILY);
    public static final RuleType OF_GPUS = RuleType.of(
            "thin-gpu-job",
            "GPU job spread thinly over nodes",
            settings -> new ThinJob(true, settings),
            RuleType.Trait.DAILY);

    private final boolean withGpus;
    private final long after;

    private ThinJob(boolean withGpus, Settings settings) {
        this.withGpus = withGpus;
        this.after = settings.seconds("after", Duration.ofHours(1));
    }

    @Override
    public Verdict judge(RunCase run) {
        long gpus = run.held.gpus();
        if (run.nodes() < 2 || (withGpus ? gpus == 0 : run.mayUseGpus()) || !run.hasRun(after)) {
            return Verdict.NO_CONCERN;
        }
        long enough = (long) Math.ceil(
                run.most(shape -> Math.max(shape.partFor(run.held), (double) run.memoryMib() / shape.memoryMib())));
        long asked = run.run.requested().count(Tres.NODE);
        if (enough == 0 || (asked == 0 && 2 * enough <= run.nodes())) {
            return enough == 0 ? Verdict.NEEDS_HARDWARE : Verdict.NEEDS_REQUEST;
        }
        return 2 * enough > Math.min(asked, run.nodes())
                ? Verdict.CLEAR
                : Finding.of(
                        "it held " + (withGpus ? Figures.counted(gpus, "GPU") : run.held.cpus() + " CPUs") + " on "
                                + run.nodes() + " nodes, and would fit on " + enough,
                        "#SBATCH --nodes=" + enough
                                + (withGpus ? " --gpus-per-node=" + (gpus + enough - 1) / enough : ""));
    }
}
