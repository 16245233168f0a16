package io.sluice.fragmentation.stranding;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How GPUs divide up: allocated + free + stranded + unavailable = total.
 *
 * <p>An idle GPU is free if its node's remaining CPUs and memory could still carry a small job on it. It is stranded if
 * jobs have taken what that would need, or have the node to themselves.
 *
 * @param cause what is lacking, for most of them if there are several; null if nothing is stranded
 */
public record Stranding(
        int total,
        int allocated,
        int free,
        int stranded,
        int unavailable,
        @Nullable Cause cause) {
    public enum Cause {
        CPUS,
        MEMORY,
        EXCLUSIVE;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** For a node that takes jobs. */
    public static Stranding of(Hardware node, Load load, SmallJob small) {
        int allocated = Math.min(node.gpus(), load.gpus());
        int idle = node.gpus() - allocated;
        long byCpus = room(node.cpus(), load.cpus(), small.cpus());
        long byMemory = room(node.memoryMib(), load.memoryMib(), small.memoryMib());
        int free = load.exclusive() ? 0 : (int) Math.min(idle, Math.min(byCpus, byMemory));
        Cause lack = load.exclusive() ? Cause.EXCLUSIVE : byCpus <= byMemory ? Cause.CPUS : Cause.MEMORY;
        return new Stranding(node.gpus(), allocated, free, idle - free, 0, free == idle ? null : lack);
    }

    /** For a node that takes no jobs, or whose use is not known. */
    public static Stranding closed(Hardware node, Load load) {
        int allocated = Math.min(node.gpus(), load.gpus());
        return new Stranding(node.gpus(), allocated, 0, 0, node.gpus() - allocated, null);
    }

    /** How many small jobs still fit. Where jobs hold none of a resource, as when Slurm does not allocate memory, it limits nothing. */
    private static long room(long all, long taken, long perJob) {
        return taken == 0 ? Long.MAX_VALUE : Math.max(0, all - taken) / perJob;
    }
}
