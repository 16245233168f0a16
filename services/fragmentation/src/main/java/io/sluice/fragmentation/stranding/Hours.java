package io.sluice.fragmentation.stranding;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** GPU time as it is shown. */
public final class Hours {
    private Hours() {}

    public static BigDecimal of(long seconds) {
        return BigDecimal.valueOf(seconds).divide(BigDecimal.valueOf(3600), 3, RoundingMode.HALF_UP);
    }
}
