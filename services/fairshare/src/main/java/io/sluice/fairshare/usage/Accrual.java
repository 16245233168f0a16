package io.sluice.fairshare.usage;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.kit.ledger.Entries;
import io.sluice.kit.ledger.Line;
import io.sluice.pricing.Rate;
import io.sluice.pricing.Tariff;
import io.sluice.site.Site;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * What a run adds to RawUsage: its billing, not truncated, times its QOS's UsageFactor, for every second from start to
 * end, suspended or not.
 *
 * @param halfLives in seconds, for the clusters that do not have Slurm's default; the site's word counts before Slurm's
 */
record Accrual(
        Tariff tariff,
        SortedMap<String, SortedMap<String, BigDecimal>> usageFactors,
        SortedMap<String, Long> halfLives) {
    /** Enough for any weight that Slurm's suffixes give in practice. */
    private static final int RATE_DECIMALS = 24;

    static Accrual of(
            Site site,
            List<ClusterFact.Partitions> partitions,
            List<ClusterFact.UsageFactors> qos,
            List<ClusterFact.Settings> settings) {
        SortedMap<String, SortedMap<String, BigDecimal>> factors = new TreeMap<>();
        qos.forEach(cluster -> factors.put(cluster.cluster(), cluster.byQos()));
        SortedMap<String, Long> halfLives = new TreeMap<>();
        settings.forEach(cluster -> halfLives.put(cluster.cluster(), cluster.halfLifeSeconds()));
        for (Site.Cluster cluster : site.clusters()) {
            if (cluster.halfLife() != null) {
                halfLives.put(cluster.name(), cluster.halfLife().toSeconds());
            }
        }
        halfLives.values().removeIf(seconds -> seconds == ClusterFact.Settings.DEFAULT_HALF_LIFE_SECONDS);
        return new Accrual(Tariff.ofSlurm(partitions), factors, halfLives);
    }

    Decay decay(String cluster) {
        return new Decay(halfLives.getOrDefault(cluster, ClusterFact.Settings.DEFAULT_HALF_LIFE_SECONDS));
    }

    /** What a run contributes. The result remembers rates, so use it for one batch. */
    BiConsumer<Run, Entries> contribution() {
        IdentityHashMap<Rate, BigDecimal> decimals = new IdentityHashMap<>();
        return (run, entries) -> {
            Rate rate = tariff.rate(run).orElse(null);
            if (rate == null || run.start() == null) {
                return;
            }
            BigDecimal perSecond =
                    decimals.computeIfAbsent(rate, Accrual::decimal).multiply(usageFactor(run));
            Line line = new Line(run.cluster(), run.account(), run.user(), run.partition(), "", "");
            decay(run.cluster())
                    .split(
                            run.start(),
                            run.lastHeld(),
                            (period, seconds) -> entries.add(line, period, 0, perSecond.multiply(seconds)));
        };
    }

    private BigDecimal usageFactor(Run run) {
        return usageFactors
                .getOrDefault(run.cluster(), Collections.emptySortedMap())
                .getOrDefault(run.qos(), BigDecimal.ONE);
    }

    private static BigDecimal decimal(Rate rate) {
        return rate.perHour()
                .bigDecimalValue(RATE_DECIMALS, RoundingMode.HALF_EVEN)
                .stripTrailingZeros();
    }
}
