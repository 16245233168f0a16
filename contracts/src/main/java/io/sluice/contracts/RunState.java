package io.sluice.contracts;

/** The state of a run, named as sacct names it. */
public enum RunState {
    PENDING,
    RUNNING,
    SUSPENDED,
    COMPLETED,
    CANCELLED,
    FAILED,
    TIMEOUT,
    NODE_FAIL,
    PREEMPTED,
    BOOT_FAIL,
    DEADLINE,
    OUT_OF_MEMORY,
    REQUEUED,
    RESIZING,
    REVOKED;

    public boolean hasEnded() {
        return this != PENDING && this != RUNNING && this != SUSPENDED;
    }

    /** Whether a run that ends so leaves work for another of its job. */
    public boolean mayGoOn() {
        return this == REQUEUED || this == PREEMPTED || this == NODE_FAIL || this == RESIZING || this == TIMEOUT;
    }
}
