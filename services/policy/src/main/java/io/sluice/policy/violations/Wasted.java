package io.sluice.policy.violations;

import io.sluice.pricing.Units;
import io.sluice.rules.Waste;
import io.sluice.site.Site;
import io.sluice.site.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was held and not used. A figure is null where a rule tells of none, or no price is known.
 *
 * @param wastedUnits the service units that were charged for it
 */
public record Wasted(
        @Nullable BigDecimal wastedCpuHours,
        @Nullable BigDecimal wastedGpuHours,
        @Nullable BigDecimal wastedGibHours,
        @Nullable BigDecimal wastedUnits,
        @Nullable BigDecimal wastedCost) {
    static final String COLUMNS = "cpu_seconds, gpu_seconds, memory_mib_seconds, units";

    /** The same of many rows. */
    public static final String SUMS = Stream.of(COLUMNS.split(", "))
            .map(column -> "sum(" + column + ") filter (where counts) " + column)
            .collect(Collectors.joining(", "));

    static Wasted of(Violation violation, Site.@Nullable Price price) {
        Waste waste = violation.finding().waste();
        return of(
                BigDecimal.valueOf(waste.cpuSeconds()),
                BigDecimal.valueOf(waste.gpuSeconds()),
                BigDecimal.valueOf(waste.memoryMibSeconds()),
                violation.units(),
                price);
    }

    public static Wasted read(ResultSet row, Site.@Nullable Price price) throws SQLException {
        BigDecimal units = row.getBigDecimal("units");
        return of(
                row.getBigDecimal("cpu_seconds"),
                row.getBigDecimal("gpu_seconds"),
                row.getBigDecimal("memory_mib_seconds"),
                units == null ? null : new Units(Values.exact(units)),
                price);
    }

    private static Wasted of(
            @Nullable BigDecimal cpuSeconds,
            @Nullable BigDecimal gpuSeconds,
            @Nullable BigDecimal mibSeconds,
            @Nullable Units units,
            Site.@Nullable Price price) {
        return new Wasted(
                hours(cpuSeconds, 1),
                hours(gpuSeconds, 1),
                hours(mibSeconds, 1024),
                units == null ? null : units.rounded(),
                units == null ? null : units.cost(price));
    }

    private static @Nullable BigDecimal hours(@Nullable BigDecimal seconds, long each) {
        return seconds == null || seconds.signum() == 0
                ? null
                : seconds.divide(BigDecimal.valueOf(3600 * each), 2, RoundingMode.HALF_UP);
    }
}
