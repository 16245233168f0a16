package io.sluice.contracts;

/**
 * Something that the site's shared channel should hear of. Title and text are plain, and name no person.
 *
 * @param id the same for every record about one occurrence
 * @param at when it opened or, if {@code resolved}, closed, in seconds since 1970
 */
public record Alert(String id, String kind, String cluster, boolean resolved, long at, String title, String text) {}
