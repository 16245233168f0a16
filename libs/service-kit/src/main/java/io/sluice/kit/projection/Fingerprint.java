package io.sluice.kit.projection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** A short text that tells whether stored results were made with the same settings. */
public final class Fingerprint {
    private Fingerprint() {}

    /** From the settings' {@code toString}. */
    public static String of(Object settings) {
        return UUID.nameUUIDFromBytes(settings.toString().getBytes(UTF_8)).toString();
    }
}
