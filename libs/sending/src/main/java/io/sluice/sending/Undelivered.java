package io.sluice.sending;

import java.time.Duration;

/** A message was not taken. The cause is fit for the log and the API. */
public final class Undelivered extends Exception {
    /** What is at fault, and so what else can be sent meanwhile. */
    public enum Fault {
        /** Nothing gets through. */
        TARGET,
        /** Nothing may be sent until the pause is over. */
        RATE,
        /** This one is refused, and others may not be. */
        MESSAGE,
        /** Its address is refused for good, or there is none. */
        RECIPIENT
    }

    private final Fault fault;
    private final Duration pause;

    public Undelivered(Fault fault, String cause) {
        this(fault, cause, Duration.ZERO);
    }

    public Undelivered(Fault fault, String cause, Duration pause) {
        super(cause);
        this.fault = fault;
        this.pause = pause;
    }

    public Fault fault() {
        return fault;
    }

    /** That which the other side asked for, or zero. */
    public Duration pause() {
        return pause;
    }
}
