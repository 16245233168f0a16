package io.sluice.usage.runs;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Tres;
import io.sluice.kit.db.CopyRows;
import org.jspecify.annotations.Nullable;

/** The columns of a run's row that are only written, so that SQL can add up what is otherwise inside its TRES and samples. */
final class RunFigures {
    static final String COLUMNS =
            "gpu_type, cpus, gpus, memory_mib, busy_cpu_millis, peak_kib, sampled_seconds, sampled_gpu_seconds, busy_gpu_millis, gpu_joules, cpu_joules";

    private RunFigures() {}

    /** CPU time and memory are Slurm's own figures once it has them, and until then the samples'. Those tell only the fullest of several nodes. */
    static void write(Run run, CopyRows row) {
        Tres held = run.allocated();
        Extras extras = run.extras();
        Sampled sampled = extras.sampled();
        Long millis = run.end() == null ? null : extras.cpuMillis();
        Long peakKib = run.end() == null ? null : extras.peakMemoryKib();
        row.add(held.mainGpuType()).add(held.cpus()).add(held.gpus()).add(held.count(Tres.MEMORY));
        if (sampled == null) {
            row.addOrNull(millis)
                    .addOrNull(peakKib)
                    .addNull()
                    .addNull()
                    .addNull()
                    .addNull()
                    .addNull();
        } else {
            row.addOrNull(millis != null ? millis : times(sampled.busyCpus(), 1000 * run.activeSeconds()))
                    .addOrNull(
                            peakKib != null || held.count(Tres.NODE) > 1
                                    ? peakKib
                                    : times(sampled.peakMemoryMib(), 1024))
                    .add(sampled.seconds())
                    .add(sampled.gpuSeconds())
                    .addOrNull(times(sampled.busyGpuSeconds(), 1000))
                    .addOrNull(times(sampled.gpuJoules(), 1))
                    .addOrNull(times(sampled.cpuJoules(), 1));
        }
    }

    private static @Nullable Long times(@Nullable Number figure, long factor) {
        return figure == null ? null : Math.round(figure.doubleValue() * factor);
    }
}
