package io.sluice.fragmentation.stranding;

import io.sluice.site.Site;

/**
 * The least with which a GPU is of use.
 *
 * @param learned whether it comes from recent jobs, and not from the site's fallback
 */
public record SmallJob(long cpus, long memoryMib, boolean learned) {
    public static SmallJob fallback(Site.Fragmentation settings) {
        return new SmallJob(settings.cpusPerGpu(), settings.memoryMibPerGpu(), false);
    }

    SmallJob orSmaller(SmallJob other) {
        return new SmallJob(Math.min(cpus, other.cpus), Math.min(memoryMib, other.memoryMib), learned);
    }
}
