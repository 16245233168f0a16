package io.sluice.formats.grammar;

import io.sluice.contracts.Tres;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory, such as {@code 62.50G}. Suffixes are powers of 1024. */
public final class Memory {
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)([KMGTPkmgtp]?)([cn]?)\\??");
    private static final BigDecimal KIB = BigDecimal.valueOf(1024);

    private Memory() {}

    /**
     * A job's request in MiB, or zero if it states none. A last letter c or n, as before Slurm 21.08, means for each CPU or node. A bare number is MiB.
     */
    public static long requestedMib(String text, long cpus, long nodes) {
        Matcher amount = parts(text);
        long times = switch (amount.group(3)) {
            case "c" -> cpus;
            case "n" -> nodes;
            default -> 1;
        };
        return rounded(number(amount, Tres.MEMORY).multiply(BigDecimal.valueOf(times)));
    }

    /** What a step used, in KiB. A bare number is bytes. */
    public static long usedKib(String text) {
        return rounded(number(parts(text), "bytes").divide(KIB));
    }

    private static Matcher parts(String text) {
        Matcher amount = AMOUNT.matcher(text);
        if (!amount.matches()) {
            throw wrong();
        }
        return amount;
    }

    private static BigDecimal number(Matcher amount, String tres) {
        return new BigDecimal(amount.group(1)).multiply(Tres.unit(tres, amount.group(2)));
    }

    private static long rounded(BigDecimal amount) {
        BigInteger whole = amount.setScale(0, RoundingMode.HALF_UP).toBigInteger();
        if (whole.bitLength() > 48) {
            throw wrong();
        }
        return whole.longValue();
    }

    private static IllegalArgumentException wrong() {
        return new IllegalArgumentException("not an amount of memory such as 16G");
    }
}
