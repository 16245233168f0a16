package io.sluice.fragmentation.replay;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How Slurm chooses among the nodes of the lowest weight that can hold a job. In a tie it takes the first by name. */
public enum Placement {
    /** What cons_tres mostly does. */
    FEWEST_FREE_CPUS(1, 0),
    FIRST_FIT(0, 0),
    /** LLN. */
    MOST_FREE_CPUS(-1, 0),
    MOST_FREE_GPUS(0, -1);

    private final int perCpu;
    private final int perGpu;

    Placement(int perCpu, int perGpu) {
        this.perCpu = perCpu;
        this.perGpu = perGpu;
    }

    /** The lowest wins. */
    long rank(long freeCpus, long freeGpus) {
        return perCpu * freeCpus + perGpu * freeGpus;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
