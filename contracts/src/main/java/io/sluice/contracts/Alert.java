package io.sluice.contracts;

/**
 * Something that the site's shared channel should hear of. Title and text are plain, and name no person.
 *
 * @param id the same for every record about one occurrence
 * @param at when it opened, became urgent or, if {@code resolved}, closed, in seconds since 1970
 */
public record Alert(
        String id,
        String kind,
        String cluster,
        Severity severity,
        boolean resolved,
        long at,
        String title,
        String text) {
    /** It can rise while an alert is open, and never falls. */
    public enum Severity {
        WARNING,
        URGENT
    }
}
