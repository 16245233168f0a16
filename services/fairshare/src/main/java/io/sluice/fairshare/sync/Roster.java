package io.sluice.fairshare.sync;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The groups and members that a sheet lists. What it leaves blank is null, and stays as it is in Slurm.
 *
 * @param groups in the sheet's order
 * @param listsMembers whether it has a column for them
 * @param defaults by user, the group that is marked as their default
 * @param addresses by user, their mail address; empty for one whose cell is blank
 * @param endsWhole false for text whose last line has no end, as it can be cut off within its last cell
 */
public record Roster(
        Map<String, Group> groups,
        boolean listsMembers,
        Map<String, String> defaults,
        Map<String, String> addresses,
        boolean endsWhole) {
    /** Shares as a number or "parent", and QOS in the sheet's order, with commas between. */
    public record Terms(@Nullable String shares, @Nullable String qos) {
        static final Terms NONE = new Terms(null, null);
    }

    /** The members are by name, in the sheet's order. */
    public record Group(@Nullable String parent, Terms terms, Map<String, Terms> members) {}

    /** Its addresses over those known. Other users keep theirs, as another sheet can have given them. */
    SortedMap<String, String> addressesOver(Map<String, String> known) {
        SortedMap<String, String> all = new TreeMap<>(known);
        all.putAll(addresses);
        all.values().removeIf(String::isEmpty);
        return all;
    }
}
