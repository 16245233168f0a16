package io.sluice.rules;

import org.jspecify.annotations.Nullable;

/**
 * A violation from when it opens, while it goes on. Times are seconds since 1970.
 *
 * @param part tells it from the rule's others on the same spot
 * @param since from when its finding has held
 * @param confirmed when its evidence was last stored
 * @param told whether people have been told, which they are not of what was long ago
 */
public record Episode(
        Docket.Spot spot,
        String part,
        Subject subject,
        Finding finding,
        long since,
        long opened,
        long confirmed,
        @Nullable Long urgentSince,
        boolean told) {

    /** At most one with it is open. */
    public record Key(Docket.Spot spot, String part) {}

    public Key key() {
        return new Key(spot, part);
    }
}
