package io.sluice.fairshare.usage;

/** Receives the times for which runs held resources. */
public interface Spans {
    /**
     * One run.
     *
     * @param key whose it is
     * @param perSecond its billing times its QOS's UsageFactor; negative to take the run back
     */
    void add(int key, long start, long end, double perSecond);
}
