package io.sluice.simulator.slurm;

import java.util.List;

/** A command line, with the program first. */
record Words(List<String> all) {
    boolean has(String word) {
        return all.contains(word);
    }

    /** The word that follows an option; empty without that. */
    String after(String option) {
        int index = all.indexOf(option);
        return index < 0 || index + 1 == all.size() ? "" : all.get(index + 1);
    }

    /** What follows {@code key=}; empty without that. */
    String value(String key) {
        return all.stream()
                .filter(word -> word.startsWith(key + "="))
                .map(word -> word.substring(key.length() + 1))
                .findFirst()
                .orElse("");
    }

    IllegalArgumentException unknown() {
        return new IllegalArgumentException("the simulated Slurm does not know: " + String.join(" ", all));
    }
}
