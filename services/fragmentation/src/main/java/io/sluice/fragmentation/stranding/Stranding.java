package io.sluice.fragmentation.stranding;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sluice.contracts.ClusterFact;
import io.sluice.site.Site;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a node's GPUs divide up: allocated + free + stranded + unavailable = total.
 *
 * <p>An idle GPU is free if the node's remaining CPUs and memory could still carry a smallest job on it, and stranded
 * if jobs have taken what that would need. On a node that takes no jobs it is unavailable.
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

    private static final Set<String> TAKES_NO_JOBS = Set.of(
            "DOWN",
            "DRAIN",
            "FAIL",
            "ERROR",
            "FUTURE",
            "UNKNOWN",
            "INVALID",
            "INVALID_REG",
            "MAINTENANCE",
            "MAINT",
            "RESERVED",
            "NOT_RESPONDING",
            "REBOOT_REQUESTED",
            "REBOOT_ISSUED");

    public static Stranding of(ClusterFact.Node node, Site.Fragmentation smallestJob) {
        int total = sum(node.gpus());
        int allocated = Math.min(total, sum(node.allocatedGpus()));
        int idle = total - allocated;
        if (node.states().stream().anyMatch(TAKES_NO_JOBS::contains)) {
            return new Stranding(total, allocated, 0, 0, idle, null);
        }
        long byCpus = room(node.cpus(), node.allocatedCpus(), smallestJob.cpusPerGpu());
        long byMemory = room(node.memoryMib(), node.allocatedMemoryMib(), smallestJob.memoryMibPerGpu());
        int free = (int) Math.min(idle, Math.min(byCpus, byMemory));
        Cause cause = free == idle ? null : byCpus <= byMemory ? Cause.CPUS : Cause.MEMORY;
        return new Stranding(total, allocated, free, idle - free, 0, cause);
    }

    /** How many smallest jobs still fit. Where jobs hold none of a resource, as when Slurm does not allocate memory, it limits nothing. */
    private static long room(long all, long taken, long perJob) {
        return taken == 0 ? Long.MAX_VALUE : Math.max(0, all - taken) / perJob;
    }

    private static int sum(Map<String, Integer> byType) {
        return byType.values().stream().mapToInt(Integer::intValue).sum();
    }
}
