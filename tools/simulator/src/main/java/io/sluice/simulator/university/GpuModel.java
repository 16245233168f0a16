package io.sluice.simulator.university;

import java.util.Locale;

/** A kind of card, with its weight in Slurm's billing. */
public enum GpuModel {
    H100("NVIDIA H100 80GB HBM3", 81_559, 700, 90),
    A100("NVIDIA A100-SXM4-80GB", 81_920, 400, 45),
    V100("Tesla V100-SXM2-32GB", 32_768, 300, 20),
    T4("Tesla T4", 15_360, 70, 8);

    public final String product;
    public final long memoryMib;
    public final int watts;
    public final int weight;

    GpuModel(String product, long memoryMib, int watts, int weight) {
        this.product = product;
        this.memoryMib = memoryMib;
        this.watts = watts;
        this.weight = weight;
    }

    /** Slurm's name for it. */
    public String type() {
        return name().toLowerCase(Locale.ROOT);
    }
}
