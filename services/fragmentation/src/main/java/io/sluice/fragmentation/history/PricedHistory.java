package io.sluice.fragmentation.history;

import io.sluice.fragmentation.stranding.Hours;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Dimension;
import io.sluice.kit.ledger.Grain;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.ledger.Totals;
import io.sluice.pricing.Tariff;
import io.sluice.pricing.Units;
import io.sluice.site.Site;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored history, with what its GPUs would have been charged by the rates of their days. Make one for each request. */
final class PricedHistory implements Totals.Source {
    /**
     * GPU time that was stranded. Each figure is rounded once, from the exact sum.
     *
     * @param serviceUnits for the GPUs that have a rate of their own; null if none has
     * @param cost null too if the site sets no price
     */
    public record Loss(
            BigDecimal gpuHours,
            long gpuSeconds,
            @Nullable BigDecimal serviceUnits,
            @Nullable BigDecimal cost,
            @Nullable String currency,
            long unpricedGpuSeconds) {}

    private static final int GPU_SECONDS = 0;
    private static final int SCALED_UNIT_SECONDS = 1;
    private static final int UNPRICED_SECONDS = 2;

    private record Gpu(String cluster, String partition, String type, int day) {}

    private final Tariff tariff;
    private final BigInteger denominator;
    private final Map<Gpu, BigDecimal> scaledRates = new HashMap<>();

    PricedHistory(Tariff tariff) {
        this.tariff = tariff;
        this.denominator = tariff.commonDenominator();
    }

    @Override
    public Set<Dimension> dimensions() {
        return EnumSet.allOf(Dimension.class);
    }

    @Override
    public int measures() {
        return 3;
    }

    @Override
    public List<Ledger.Sum> sums(Sql sql, Where where, Grain asked) {
        Grain grain = asked.and(Set.of(Dimension.GPU_TYPE), tariff.changeDays());
        String columns = String.join(
                ", ",
                grain.lineColumns(),
                grain.column(Dimension.NODE, "node"),
                grain.column(Dimension.CAUSE, "cause"),
                "priced_as");
        return sql.list(
                "select " + columns + ", min(period), sum(gpu_seconds) from " + History.TABLE + where.sql()
                        + " group by " + columns + ", " + grain.periods(),
                row -> {
                    Line line = Line.read(row);
                    BigDecimal seconds = row.getBigDecimal(11);
                    BigDecimal rate = scaledRates.computeIfAbsent(
                            new Gpu(line.cluster(), row.getString(9), line.gpuType(), row.getInt(10)),
                            this::scaledRate);
                    return new Ledger.Sum(
                            line,
                            row.getInt(10),
                            Map.of(Dimension.NODE, row.getString(7), Dimension.CAUSE, row.getString(8)),
                            List.of(seconds, rate.multiply(seconds), rate.signum() == 0 ? seconds : BigDecimal.ZERO));
                },
                where.values());
    }

    Loss loss(List<BigDecimal> sums, Site.@Nullable Price price) {
        long seconds = sums.get(GPU_SECONDS).longValueExact();
        long unpriced = sums.get(UNPRICED_SECONDS).longValueExact();
        boolean unknown = unpriced > 0 && unpriced == seconds;
        Units units = Units.ofScaledSeconds(sums.get(SCALED_UNIT_SECONDS), denominator);
        return new Loss(
                Hours.of(seconds),
                seconds,
                unknown ? null : units.rounded(),
                unknown ? null : units.cost(price),
                price == null ? null : price.currency().getCurrencyCode(),
                unpriced);
    }

    private BigDecimal scaledRate(Gpu gpu) {
        return tariff.ofGpu(gpu.cluster(), gpu.partition(), gpu.type(), gpu.day())
                .map(rate -> Units.scaled(rate, denominator))
                .orElse(BigDecimal.ZERO);
    }
}
