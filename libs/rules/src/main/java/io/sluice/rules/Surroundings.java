package io.sluice.rules;

import io.sluice.contracts.Run;
import java.util.Collections;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What verdicts on runs depend on besides the runs. Its text is the same in any process.
 *
 * @param hardware by cluster and partition
 * @param below by cluster, all accounts below each that the scope of a rule names
 */
public record Surroundings(
        SortedMap<String, SortedMap<String, Hardware>> hardware,
        SortedMap<String, SortedMap<String, SortedSet<String>>> below) {

    public Hardware hardwareOf(Run run) {
        return hardware.getOrDefault(run.cluster(), Collections.emptySortedMap())
                .getOrDefault(run.partition(), Hardware.UNKNOWN);
    }

    boolean isUnder(Run run, String top) {
        return top.equalsIgnoreCase(run.account())
                || below.getOrDefault(run.cluster(), Collections.emptySortedMap())
                        .getOrDefault(top, Collections.emptySortedSet())
                        .contains(run.account());
    }
}
