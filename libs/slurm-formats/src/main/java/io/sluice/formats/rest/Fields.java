package io.sluice.formats.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Values in slurmrestd's JSON, whose shapes differ between versions of its API. */
public final class Fields {
    /** Slurm's 32-bit marks for "no value" and "infinite" are this and the next number. */
    private static final long NO_VALUE = 0xFFFF_FFFEL;

    private Fields() {}

    /** Empty for null. */
    public static String text(JsonNode node) {
        return node.isTextual() ? node.textValue() : "";
    }

    /** One word, words with commas between them, or an array of words. */
    public static List<String> words(JsonNode node) {
        return (node.isArray()
                        ? items(node).map(Fields::text)
                        : Arrays.stream(text(node).split(",")))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    static Stream<JsonNode> items(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false);
    }

    /** A plain number or a wrapped one; null if it is unset or infinite. */
    static @Nullable BigDecimal decimal(JsonNode node) {
        if (node.isObject()) {
            boolean finite =
                    !node.path("infinite").asBoolean() && node.path("set").asBoolean();
            return finite ? decimal(node.path("number")) : null;
        }
        return node.isNumber() && Double.isFinite(node.doubleValue()) ? node.decimalValue() : null;
    }

    /** A real number, which can be infinite; null if it is unset. */
    static @Nullable Double real(JsonNode node) {
        if (node.path("infinite").asBoolean() || text(node).equals(BareInfinity.TEXT)) {
            return Double.POSITIVE_INFINITY;
        }
        JsonNode number = node.isObject() && node.path("set").asBoolean() ? node.path("number") : node;
        return number.isNumber() && !Double.isNaN(number.doubleValue()) ? number.doubleValue() : null;
    }

    /** A count; null if it is unset, infinite or negative. */
    public static @Nullable Long number(JsonNode node) {
        BigDecimal number = decimal(node);
        if (number == null || number.signum() < 0 || number.longValue() < 0) {
            return null;
        }
        long value = number.longValue();
        return value == NO_VALUE || value == NO_VALUE + 1 ? null : value;
    }

    public static long numberOrZero(JsonNode node) {
        return requireNonNullElse(number(node), 0L);
    }

    /** Null for zero too, which is how Slurm writes "never". */
    static @Nullable Long time(JsonNode node) {
        long time = numberOrZero(node);
        return time == 0 ? null : time;
    }
}
