package io.sluice.notifier.grouping;

/** Messages of different lanes are paced apart, so that warnings hold back neither a rise nor a resolution. */
public enum Lane {
    USUAL,
    URGENT,
    RESOLVED,
    REMINDER
}
