package io.sluice.fairshare.tree;

import io.sluice.contracts.Labels;
import io.sluice.contracts.PrioritySettings;
import java.util.stream.Stream;

/** Slurm's three ways to get a factor from shares and usage. */
public enum Algorithm {
    FAIR_TREE,
    CLASSIC,
    DEPTH_OBLIVIOUS;

    public static Algorithm of(PrioritySettings settings) {
        return settings.flags().contains("DEPTH_OBLIVIOUS")
                ? DEPTH_OBLIVIOUS
                : settings.flags().contains("NO_FAIR_TREE") ? CLASSIC : FAIR_TREE;
    }

    /** Throws {@link IllegalArgumentException} for a wrong label. */
    public static Algorithm labelled(String label) {
        return Stream.of(values())
                .filter(one -> one.label().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("the algorithm must be fair-tree, classic or depth-oblivious"));
    }

    public String label() {
        return Labels.of(this);
    }
}
