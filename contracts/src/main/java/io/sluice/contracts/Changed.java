package io.sluice.contracts;

/**
 * Says that some of the API's answers have changed, and nothing of how.
 *
 * @param kind the first segment of their path, such as {@code runs}
 */
public record Changed(String kind) {}
