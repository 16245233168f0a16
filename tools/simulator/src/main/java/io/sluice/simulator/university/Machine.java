package io.sluice.simulator.university;

import org.jspecify.annotations.Nullable;

/** A node's hardware. */
public record Machine(
        String name,
        String partition,
        Amounts size,
        @Nullable Outage outage) {
    /** A time out of service, which begins before the demo's first start and does not end. */
    public record Outage(int hoursBefore, String state, String reason) {}
}
