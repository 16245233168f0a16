package io.sluice.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction of the usage service changed.
 *
 * @param number counts from 1 on each partition, without gaps; a repeated number is a repeated record
 */
public record RunChanges(
        long number, List<Change> changes, @Nullable ImportMark mark) {
    /** Consumers subtract {@code before}, which is null for a new run, and add {@code after}. */
    public record Change(@Nullable Run before, Run after) {}

    /** The runs that were known before these changes. */
    public static List<Run.Key> replaced(List<Change> changes) {
        return changes.stream()
                .filter(change -> change.before() != null)
                .map(change -> change.after().key())
                .toList();
    }
}
