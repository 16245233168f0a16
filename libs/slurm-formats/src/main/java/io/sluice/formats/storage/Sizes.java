package io.sluice.formats.storage;

import io.sluice.formats.Intake;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Amounts as quota commands print them. A star, for one that is over its limit, makes no difference. */
final class Sizes {
    static final String AMOUNT = "\\[?\\d[\\d.,]*[a-zA-Z]{0,3}]?\\*?";

    private static final Pattern PARTS =
            Pattern.compile("(?i)(\\d{1,20}(?:[.,]\\d{1,3}(?=[a-z]))?)(?:([kmgtpe])i?b?|(b)|\\.00?)?\\*?");

    private Sizes() {}

    /** A bare number is in this unit. Null for none. Throws {@link IllegalArgumentException} with the cause, as does the other. */
    static @Nullable Long bytes(String text, long unit) {
        return read(text, unit, 1024);
    }

    /** Suffixes are powers of this. */
    static @Nullable Long files(String text, long base) {
        return read(text, 1, base);
    }

    private static @Nullable Long read(String text, long unit, long base) {
        if (text.matches("(?i)|-|none")) {
            return null;
        }
        if (text.startsWith("[")) {
            throw new IllegalArgumentException(
                    "the amount is in brackets, so Lustre could not reach all of its servers");
        }
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            throw Intake.wrongValue(
                    "the amount",
                    text,
                    new IllegalArgumentException("not a whole number, or one with a unit such as 1.5G"));
        }
        BigDecimal factor = parts.group(2) == null
                ? BigDecimal.valueOf(parts.group(3) == null ? unit : 1)
                : BigDecimal.valueOf(base)
                        .pow(1 + "kmgtpe".indexOf(parts.group(2).toLowerCase(Locale.ROOT)));
        BigInteger amount = new BigDecimal(parts.group(1).replace(',', '.'))
                .multiply(factor)
                .setScale(0, RoundingMode.HALF_UP)
                .toBigInteger();
        if (amount.bitLength() >= Long.SIZE - 2) {
            throw Intake.wrongValue(
                    "the amount", text, new IllegalArgumentException("more than any file system holds"));
        }
        return amount.longValue();
    }
}
