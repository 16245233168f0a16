package io.sluice.pricing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** Service units an hour for one run, and where the figure comes from. */
public record Rate(BigFraction perHour, Basis basis) {
    public enum Basis {
        RATE_CARD,
        PARTITION_WEIGHTS,
        /** The whole number that Slurm stored as billing=. */
        RECORDED
    }

    /** Cut off rather than rounded, so that its whole part is the one that Slurm records. */
    public BigDecimal shown() {
        return Units.decimal(perHour, RoundingMode.DOWN);
    }

    public Units over(long seconds) {
        return new Units(perHour.multiply(seconds).divide(3600));
    }
}
