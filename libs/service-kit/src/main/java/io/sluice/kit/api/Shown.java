package io.sluice.kit.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Stored values as the API shows them: what is unknown is null. */
public final class Shown {
    private Shown() {}

    public static @Nullable String text(String text) {
        return text.isEmpty() ? null : text;
    }

    public static @Nullable Instant time(@Nullable Long epochSeconds) {
        return epochSeconds == null ? null : Instant.ofEpochSecond(epochSeconds);
    }
}
