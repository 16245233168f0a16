package io.sluice.fairshare.standing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Figures as the API shows them. */
final class Figures {
    private Figures() {}

    /** To sshare's six decimals, rounded as C's printf does. */
    static double six(double value) {
        if (value > 1e9) {
            return value;
        }
        double scaled = value * 1e6;
        double nearest = Math.rint(scaled);
        boolean isHalfway = Math.abs(scaled - nearest) == 0.5;
        return isHalfway
                ? new BigDecimal(value).setScale(6, RoundingMode.HALF_EVEN).doubleValue()
                : nearest / 1e6;
    }

    static @Nullable Double sixOrNull(@Nullable Double value) {
        return value == null ? null : six(value);
    }
}
