package io.sluice.formats.grammar;

import io.sluice.contracts.Tres;
import java.math.BigDecimal;

/** Numbers, as Slurm prints them or a spreadsheet saves them again. */
public final class Counts {
    private Counts() {}

    /** Reads an id or an exact count. */
    public static long whole(String text) {
        int length = text.length() - (text.endsWith(".0") ? 2 : 0);
        try {
            if (length <= 12) {
                return Long.parseUnsignedLong(text, 0, length, 10);
            }
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("not a whole number", e);
        }
        throw new IllegalArgumentException("not a whole number of at most 12 digits");
    }

    /** Reads a whole number that can be negative. Nothing is zero. */
    public static long signed(String text) {
        return text.startsWith("-") ? -whole(text.substring(1)) : text.isEmpty() ? 0 : whole(text);
    }

    /** Reads a factor such as 0.250000, also with a decimal comma. */
    public static BigDecimal factor(String text) {
        if (!text.matches("\\d{1,9}([.,]\\d{1,18})?")) {
            throw new IllegalArgumentException("not a number such as 0.25");
        }
        return new BigDecimal(text.replace(',', '.')).stripTrailingZeros();
    }

    /** Reads a count of CPUs, nodes or devices, which can have a suffix as in 2K. Nothing is zero. */
    public static long scaled(String text) {
        if (text.isEmpty()) {
            return 0;
        }
        return Character.isLetter(text.charAt(text.length() - 1))
                ? Tres.parse("node=" + text).count(Tres.NODE)
                : whole(text);
    }
}
