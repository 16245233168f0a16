package io.sluice.simulator.university;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a node has, or a job takes of one.
 *
 * @param model null if there are no GPUs
 */
public record Amounts(int cpus, int gib, int gpus, @Nullable GpuModel model) {
    public static final double CPU_WEIGHT = 0.5;
    public static final double GIB_WEIGHT = 0.0625;

    static Amounts of(Row row) {
        String model = row.text("model").toUpperCase(Locale.ROOT);
        return new Amounts(
                row.whole("cpus"),
                row.whole("gib"),
                row.whole("gpus"),
                model.isEmpty() ? null : GpuModel.valueOf(model));
    }

    public Amounts times(int nodes) {
        return new Amounts(cpus * nodes, gib * nodes, gpus * nodes, model);
    }

    public long mib() {
        return gib * 1024L;
    }

    public double billing() {
        return cpus * CPU_WEIGHT + gib * GIB_WEIGHT + (model == null ? 0 : gpus * model.weight);
    }
}
