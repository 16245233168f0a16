package io.sluice.kit.api;

import static java.util.Objects.requireNonNullElse;

import io.sluice.site.Values;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Checks what resources are given. Each method throws a {@link Problem} that names the parameter. */
public final class Parameters {
    private static final int MAX_TEXT = 1000;

    private Parameters() {}

    /** Empty if it is absent. */
    public static String text(String parameter, @Nullable String text) {
        String given = requireNonNullElse(text, "").strip();
        if (given.length() > MAX_TEXT || given.indexOf(0) >= 0) {
            throw Problem.badRequest("'" + parameter + "' must be text of up to " + MAX_TEXT + " characters");
        }
        return given;
    }

    /** Null if it is absent. */
    public static <T> @Nullable T of(Values.Kind<T> kind, String parameter, @Nullable String text) {
        try {
            return text == null ? null : kind.parser().apply(text.strip());
        } catch (RuntimeException e) {
            throw Problem.badRequest("'" + parameter + "' must be " + kind.expected());
        }
    }

    public static String required(String parameter, @Nullable String text) {
        String given = text(parameter, text);
        if (given.isEmpty()) {
            throw Problem.badRequest("'" + parameter + "' is needed");
        }
        return given;
    }

    public static long number(String parameter, String text) {
        if (!text.matches("\\d{1,18}")) {
            throw Problem.badRequest("'" + parameter + "' must be a whole number");
        }
        return Long.parseLong(text);
    }

    /** Now, if it is absent. */
    public static Instant moment(String parameter, @Nullable String text, ZoneId zone, Instant now) {
        return text == null ? now : Instant.ofEpochSecond(Moments.parse(parameter, text, zone));
    }
}
