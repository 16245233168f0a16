package io.sluice.rules.citizenship;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.ClusterCase;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Somebody's running jobs hold more GPUs than the site allows one person. */
public final class GpusPerPerson implements Rule.OfCluster {
    public static final RuleType TYPE = RuleType.of(
                    "gpus-per-person", "More GPUs than a person may hold", GpusPerPerson::new, RuleType.Trait.HOUSE)
            .needing("a followed cluster")
            .after(Duration.ofMinutes(5));

    private final int most;

    private GpusPerPerson(Settings settings) {
        this.most = settings.count("most", 1);
    }

    @Override
    public void judge(ClusterCase cluster, Consumer<Verdict> verdicts) {
        verdicts.accept(cluster.isFresh() ? Verdict.CLEAR : Verdict.NEEDS_POLLS);
        cluster.runs().stream()
                .filter(run -> cluster.isFresh()
                        && run.state() == RunState.RUNNING
                        && run.allocated().gpus() > 0)
                .collect(Collectors.groupingBy(Run::user))
                .forEach((user, runs) -> {
                    long gpus = runs.stream()
                            .mapToLong(run -> run.allocated().gpus())
                            .sum();
                    if (gpus > most) {
                        verdicts.accept(Finding.of(
                                        gpus + " GPUs in " + Figures.counted(runs.size(), "job") + ", where " + most
                                                + " may be held",
                                        "Give up " + Figures.counted(gpus - most, "GPU")
                                                + " with scancel. To run jobs one after the other, give them one name and: #SBATCH --dependency=singleton")
                                .about(Finding.About.user(user)));
                    }
                });
    }
}
