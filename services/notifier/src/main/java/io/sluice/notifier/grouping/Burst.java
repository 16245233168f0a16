package io.sluice.notifier.grouping;

import java.time.Instant;

/**
 * A run of alerts that have followed each other closely.
 *
 * @param sent when the last of its messages was
 * @param lastArrival of the alerts in them
 */
public record Burst(int messages, Instant sent, Instant lastArrival) {}
