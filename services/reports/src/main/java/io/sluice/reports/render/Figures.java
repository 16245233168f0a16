package io.sluice.reports.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.reports.document.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Values as people read them. */
final class Figures {
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n]]");

    private Figures() {}

    static String shown(Column column, int decimals, JsonNode row) {
        JsonNode value = column.of(row);
        if (value.isNull()) {
            return column.isText() ? "(none)" : "unknown";
        }
        if (!value.isNumber()) {
            return value.asText();
        }
        return switch (column.measure()) {
            case TEXT -> value.asText();
            case COUNT, EXACT -> number(value.decimalValue(), decimals);
            case QUANTITY -> neverZero(value.decimalValue(), decimals);
            case PERCENT -> neverZero(value.decimalValue(), decimals) + "\u00a0%";
            case SECONDS -> duration(value.asLong());
            case BYTES -> bytes(value.asDouble());
        };
    }

    static String number(BigDecimal value, int decimals) {
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    /** Without control characters, and those that turn the text after them around. */
    static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    private static String neverZero(BigDecimal value, int decimals) {
        return value.signum() > 0
                        && value.setScale(decimals, RoundingMode.HALF_UP).signum() == 0
                ? "<\u00a0" + BigDecimal.ONE.movePointLeft(decimals)
                : number(value, decimals);
    }

    private static String duration(long seconds) {
        if (seconds < 120) {
            return seconds + "\u00a0s";
        }
        return seconds < 7200
                ? Math.round(seconds / 60.0) + "\u00a0min"
                : number(BigDecimal.valueOf(seconds / 3600.0), 1) + "\u00a0h";
    }

    private static String bytes(double bytes) {
        int unit = bytes < 1 ? 0 : (int) (Math.log(bytes) / Math.log(1024));
        return number(BigDecimal.valueOf(bytes / Math.pow(1024, unit)), Math.min(unit, 1)) + "\u00a0"
                + BYTE_UNITS.get(unit);
    }
}
