package io.sluice.fragmentation.stranding;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sluice.contracts.ClusterFact;
import io.sluice.formats.grammar.Gres;
import io.sluice.site.Site;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a node's GPUs divide up: allocated + free + stranded + unavailable = total.
 *
 * <p>An idle GPU is free if the node's remaining CPUs and memory could still carry a smallest job on it, and stranded
 * if jobs have taken what that would need. On a node that takes no jobs, or whose use is not known, it is unavailable.
 *
 * @param cause what is lacking; null if nothing is stranded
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
        MEMORY;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Stranding of(ClusterFact.Node node, Site.Fragmentation smallestJob) {
        int total = sum(node.gpus());
        Map<String, Integer> inUse = node.allocatedGpus();
        int allocated = inUse == null ? 0 : Math.min(total, sum(inUse));
        int idle = total - allocated;
        if (inUse == null || !node.takesJobs()) {
            return new Stranding(total, allocated, 0, 0, idle, null);
        }
        long byCpus = room(node.cpus() - node.systemCpus(), node.allocatedCpus(), smallestJob.cpusPerGpu());
        long byMemory = room(
                node.memoryMib() - node.systemMemoryMib(), node.allocatedMemoryMib(), smallestJob.memoryMibPerGpu());
        int free = (int) Math.min(idle, Math.min(byCpus, byMemory));
        Cause cause = free == idle ? null : byCpus <= byMemory ? Cause.CPUS : Cause.MEMORY;
        return new Stranding(total, allocated, free, idle - free, 0, cause);
    }

    /** Without MIG slices. */
    static SortedMap<String, Integer> cards(Map<String, Integer> byType) {
        SortedMap<String, Integer> cards = new TreeMap<>(byType);
        cards.keySet().removeIf(Gres::isSlice);
        return cards;
    }

    /** How many smallest jobs still fit. Where jobs hold none of a resource, as when Slurm does not allocate memory, it limits nothing. */
    private static long room(long all, long taken, long perJob) {
        return taken == 0 ? Long.MAX_VALUE : Math.max(0, all - taken) / perJob;
    }

    private static int sum(Map<String, Integer> byType) {
        return cards(byType).values().stream().mapToInt(Integer::intValue).sum();
    }
}
