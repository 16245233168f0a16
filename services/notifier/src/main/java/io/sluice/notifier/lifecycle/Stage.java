package io.sluice.notifier.lifecycle;

/** How far an alert has come, or how much of that a target has been told. It only moves on. */
public enum Stage {
    NONE,
    INFO,
    WARNING,
    URGENT,
    RESOLVED
}
