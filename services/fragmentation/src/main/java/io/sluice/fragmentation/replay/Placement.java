package io.sluice.fragmentation.replay;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How Slurm chooses among the nodes of the lowest weight that can hold a job. In a tie it takes the first by name. */
public enum Placement {
    /** What cons_tres mostly does. */
    FEWEST_FREE_CPUS,
    FIRST_FIT,
    /** LLN. */
    MOST_FREE_CPUS,
    MOST_FREE_GPUS;

    /** The lowest wins. */
    long rank(long freeCpus, int freeGpus) {
        return switch (this) {
            case FEWEST_FREE_CPUS -> freeCpus;
            case FIRST_FIT -> 0;
            case MOST_FREE_CPUS -> -freeCpus;
            case MOST_FREE_GPUS -> -freeGpus;
        };
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
