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
 * @param submitDoubtSeconds by how much the submit time could be later, as it was printed in an hour that a clock change repeats
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Extras(
        Tres gpus, @Nullable Long cpuMillis, @Nullable Long peakMemoryKib, int submitDoubtSeconds) {
    public static final Extras NONE = new Extras(Tres.NONE, null, null, 0);

    private static final Comparator<Tres> BY_GPUS =
            Comparator.comparingLong(Tres::gpus).thenComparing(Tres::toString);

    /** The same in any order, and with itself. Use only grows while a run goes on. */
    public Extras and(Extras other) {
        return new Extras(
                BY_GPUS.compare(gpus, other.gpus) >= 0 ? gpus : other.gpus,
                greater(cpuMillis, other.cpuMillis),
                greater(peakMemoryKib, other.peakMemoryKib),
                Math.min(submitDoubtSeconds, other.submitDoubtSeconds));
    }

    /** With what the steps measured, where zero is how Slurm says that it measured nothing. */
    public Extras measured(long usedCpuMillis, long usedMemoryKib) {
        return new Extras(
                gpus,
                usedCpuMillis > 0 ? usedCpuMillis : null,
                usedMemoryKib > 0 ? usedMemoryKib : null,
                submitDoubtSeconds);
    }

    private static @Nullable Long greater(@Nullable Long one, @Nullable Long other) {
        return one == null || (other != null && other > one) ? other : one;
    }
}
