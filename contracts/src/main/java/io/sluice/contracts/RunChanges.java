package io.sluice.contracts;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction of the usage service changed.
 *
 * @param number counts from 1 on each partition, without gaps; a repeated number is a repeated record
 */
public record RunChanges(
        long number, List<Change> changes, @Nullable ImportMark mark) {
    /**
     * Consumers subtract {@code before} and add {@code after}. The first is null for a new run, and the second for one that has turned out to be another.
     */
    public record Change(@Nullable Run before, @Nullable Run after) {}

    /** The runs as these changes leave them. */
    public static List<Run> current(List<Change> changes) {
        return changes.stream().map(Change::after).filter(Objects::nonNull).toList();
    }

    /** The runs as they were known before these changes. */
    public static List<Run> former(List<Change> changes) {
        return changes.stream().map(Change::before).filter(Objects::nonNull).toList();
    }

    /** Their keys. */
    public static List<Run.Key> replaced(List<Change> changes) {
        return former(changes).stream().map(Run::key).toList();
    }
}
