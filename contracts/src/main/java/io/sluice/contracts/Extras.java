package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What only some sources know of a run. Each field is merged on its own, so that the record that has the last word takes none away.
 *
 * @param gpus the devices that the controller showed, where the TRES lack them or their types
 * @param cpuMillis the CPU time that the run's steps used
 * @param peakMemoryKib the most that all tasks of one step used
 * @param stepsMemoryKib the sum of its steps' peaks, which it reached if they ran side by side
 * @param submitDoubtSeconds by how much the submit time could be later, as it was printed in an hour that a clock change repeats
 * @param tasks as the controller counts them; zero if it has not told
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Extras(
        Tres gpus,
        @Nullable Long cpuMillis,
        @Nullable Long peakMemoryKib,
        @Nullable Long stepsMemoryKib,
        int submitDoubtSeconds,
        long tasks,
        @Nullable Sampled sampled) {
    public static final Extras NONE = new Extras(Tres.NONE, null, null, null, 0, 0, null);

    private static final Comparator<Tres> BY_GPUS =
            Comparator.comparingLong(Tres::gpus).thenComparing(Tres::toString);

    /** Before anything is measured. */
    public static Extras of(Tres gpus, int submitDoubtSeconds, long tasks) {
        return gpus.isEmpty() && submitDoubtSeconds == 0 && tasks == 0
                ? NONE
                : new Extras(gpus, null, null, null, submitDoubtSeconds, tasks, null);
    }

    /** The same in any order, and with itself. Use only grows while a run goes on. */
    public Extras and(Extras other) {
        return new Extras(
                BY_GPUS.compare(gpus, other.gpus) >= 0 ? gpus : other.gpus,
                greater(cpuMillis, other.cpuMillis),
                greater(peakMemoryKib, other.peakMemoryKib),
                greater(stepsMemoryKib, other.stepsMemoryKib),
                Math.min(submitDoubtSeconds, other.submitDoubtSeconds),
                Math.max(tasks, other.tasks),
                sampled == null || (other.sampled != null && other.sampled.summedAt() > sampled.summedAt())
                        ? other.sampled
                        : sampled);
    }

    /** With what the steps measured, where zero is how Slurm says that it measured nothing. */
    public Extras measured(long usedCpuMillis, long peakKib, long sumOfPeaksKib) {
        return new Extras(
                gpus,
                usedCpuMillis > 0 ? usedCpuMillis : null,
                peakKib > 0 ? peakKib : null,
                peakKib > 0 ? Math.max(peakKib, sumOfPeaksKib) : null,
                submitDoubtSeconds,
                tasks,
                sampled);
    }

    public Extras with(@Nullable Sampled other) {
        return new Extras(gpus, cpuMillis, peakMemoryKib, stepsMemoryKib, submitDoubtSeconds, tasks, other);
    }

    private static @Nullable Long greater(@Nullable Long one, @Nullable Long other) {
        return one == null || (other != null && other > one) ? other : one;
    }
}
