package io.sluice.fragmentation.replay;

import io.sluice.contracts.Partition;
import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.Shape;

/**
 * What a job needs on each of its nodes, and how that came about.
 *
 * @param shape with no GPUs for a job of CPUs alone
 * @param usualCpus whether its CPUs are the partition's default, as far as a record tells; likewise its memory
 * @param exclusive whether it takes all the CPUs of whichever nodes it gets
 * @param allMemory likewise
 */
public record Demand(
        Shape shape, int nodes, boolean usualCpus, boolean usualMemory, boolean exclusive, boolean allMemory) {

    public long cpusOn(Hardware node) {
        return exclusive ? node.cpus() : node.wholeCores(shape.cpus());
    }

    public long memoryMibOn(Hardware node) {
        return allMemory ? node.memoryMib() : shape.memoryMib();
    }

    /** Whether the node could hold it when empty. */
    public boolean fits(Hardware node) {
        return shape.mayUse(node)
                && cpusOn(node) <= node.cpus()
                && memoryMibOn(node) <= node.memoryMib()
                && shape.gpus() <= node.gpus(shape.gpuType());
    }

    /** With other defaults for each GPU; zero leaves one as it is. */
    Demand withDefaults(long cpusPerGpu, long memoryMibPerGpu, Partition.Allotment today) {
        int gpus = shape.gpus();
        if (gpus == 0 || exclusive) {
            return this;
        }
        long cpus = usualCpus && cpusPerGpu > 0 ? cpusPerGpu * gpus : shape.cpus();
        boolean byGpu = usualMemory && memoryMibPerGpu > 0;
        boolean byCpu = usualMemory && today.memoryMibPerGpu() == 0 && today.memoryMibPerCpu() > 0;
        long memoryMib = byGpu ? memoryMibPerGpu * gpus : byCpu ? today.memoryMibPerCpu() * cpus : shape.memoryMib();
        return new Demand(
                new Shape(shape.partition(), shape.gpuType(), gpus, cpus, memoryMib),
                nodes,
                usualCpus,
                usualMemory,
                false,
                allMemory && !byGpu);
    }
}
