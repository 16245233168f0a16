package io.sluice.pricing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Service units an hour for one run, and where the figure comes from.
 *
 * @param terms such as "4 cpu × 1 + 8 GiB × 1/4"
 */
public record Rate(BigFraction perHour, Basis basis, String terms) {
    public enum Basis {
        RATE_CARD,
        PARTITION_WEIGHTS,
        /** The whole number that Slurm stored as billing=. */
        RECORDED,
        NODE_FAILURE
    }

    /** Cut off rather than rounded, so that its whole part is the one that Slurm records. */
    public BigDecimal shown() {
        return Units.decimal(perHour, RoundingMode.DOWN);
    }

    public Units over(long seconds) {
        return new Units(perHour.multiply(seconds).divide(3600));
    }

    public String arithmetic(long seconds) {
        return "(" + terms + ") an hour × " + seconds + " s = "
                + over(seconds).rounded().toPlainString() + " units";
    }
}
