package io.sluice.rules.citizenship;

import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.Hardware;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.List;

/** A job with no GPU runs in a partition all of whose nodes have some. */
public final class GpuPartitionWithoutGpu implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
            "gpu-partition-without-gpu",
            "GPU partition used without a GPU",
            GpuPartitionWithoutGpu::new,
            RuleType.Trait.HOUSE,
            RuleType.Trait.DAILY);

    private final long after;

    private GpuPartitionWithoutGpu(Settings settings) {
        this.after = settings.seconds("after", Duration.ofMinutes(10));
    }

    @Override
    public Verdict judge(RunCase run) {
        List<Hardware.Shape> shapes = run.hardware.shapes();
        if (!run.hasRun(after) || shapes.stream().anyMatch(shape -> shape.gpus() == 0)) {
            return Verdict.NO_CONCERN;
        }
        if (run.holdsGres()) {
            return Verdict.CLEAR;
        }
        if (shapes.isEmpty()) {
            return Verdict.NEEDS_HARDWARE;
        }
        return run.hardware.hasUntrackedGpus()
                ? new Verdict.Unknown("gres/gpu in AccountingStorageTRES")
                : Finding.of(
                        "it held " + Figures.counted(run.held.cpus(), "CPU") + " and no GPU in " + run.run.partition(),
                        Requests.gpus(1, 1) + "  # or use a partition without GPUs");
    }
}
