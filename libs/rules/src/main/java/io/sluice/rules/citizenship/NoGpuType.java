package io.sluice.rules.citizenship;

import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.Finding;
import io.sluice.rules.Hardware;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Verdict;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;

/** A job asks for GPUs and names no type, where they have types. */
public final class NoGpuType implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
            "no-gpu-type",
            "No GPU type named",
            settings -> new NoGpuType(),
            RuleType.Trait.HOUSE,
            RuleType.Trait.DAILY);

    @Override
    public Verdict judge(RunCase run) {
        Tres asked = run.run.requested();
        if (asked.gpus() == 0) {
            return asked.isEmpty() && run.held.gpus() > 0 ? Verdict.NEEDS_REQUEST : Verdict.NO_CONCERN;
        }
        if (!asked.gpusByType().containsKey(Tres.UNTYPED)) {
            return Verdict.CLEAR;
        }
        if (!run.hardware.isKnown()) {
            return Verdict.NEEDS_HARDWARE;
        }
        SortedSet<String> types = new TreeSet<>();
        for (Hardware.Shape shape : run.hardware.shapes()) {
            for (String type : shape.gpuTypes().keySet()) {
                if (type.equals(Tres.UNTYPED)) {
                    return Verdict.NO_CONCERN;
                }
                types.add(shape.trackedGpus().contains(Tres.TYPED_GPU + type.toLowerCase(Locale.ROOT)) ? type : "");
            }
        }
        // Slurm records a type only while it tracks it, and then also in what the job gets.
        if (types.isEmpty()
                || types.contains("")
                || (run.run.start() != null && run.run.recorded().gpusByType().containsKey(Tres.UNTYPED))) {
            return new Verdict.Unknown("the GPU types in AccountingStorageTRES");
        }
        return Finding.of(
                "it asked for " + Figures.counted(asked.gpus(), "GPU") + " of any type",
                "#SBATCH --gres=gpu:" + (run.held.gpus() > 0 ? run.held.mainGpuType() : types.first()) + ":"
                        + (asked.gpus() + run.nodes() - 1) / run.nodes());
    }
}
