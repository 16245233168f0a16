package io.sluice.formats;

/** Input that cannot be read any further. The message names the cause, and the cure where there is one. */
public final class FormatException extends RuntimeException {
    public FormatException(String message) {
        super(message);
    }
}
