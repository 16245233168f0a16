package io.sluice.fragmentation.stranding;

/**
 * What jobs hold of a node.
 *
 * @param gpus whole cards, without those that an exclusive job never asked for
 * @param exclusive whether the rest of the node is closed to other users' jobs
 */
public record Load(long cpus, long memoryMib, int gpus, boolean exclusive) {
    public static final Load NONE = new Load(0, 0, 0, false);

    public Load and(Load other) {
        return new Load(
                cpus + other.cpus, memoryMib + other.memoryMib, gpus + other.gpus, exclusive || other.exclusive);
    }
}
