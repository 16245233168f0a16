package io.sluice.fairshare.usage;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.pricing.Rate;
import io.sluice.pricing.Tariff;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a run adds to RawUsage each second from its start to its end, suspended or not. Not thread-safe, as it remembers rates. */
public final class Rates {
    private final Tariff tariff;
    private final SortedMap<String, SortedMap<String, BigDecimal>> factors = new TreeMap<>();
    private final IdentityHashMap<Rate, Double> billing = new IdentityHashMap<>();

    public Rates(
            List<ClusterFact.Partitions> partitions,
            List<ClusterFact.Settings> settings,
            List<ClusterFact.QosList> qos) {
        this.tariff = Tariff.ofSlurm(partitions, settings);
        for (ClusterFact.QosList cluster : qos) {
            cluster.byName()
                    .forEach((name, one) -> factors.computeIfAbsent(cluster.cluster(), same -> new TreeMap<>())
                            .put(name, one.usageFactor()));
        }
    }

    /** Its billing, not truncated, times its QOS's UsageFactor. Zero for a runaway, which the controller no longer counts. */
    public double perSecond(Run run) {
        Rate rate = run.overdue() ? null : tariff.rate(run).orElse(null);
        if (rate == null) {
            return 0;
        }
        return billing.computeIfAbsent(rate, known -> known.perHour().doubleValue())
                * factor(run.cluster(), run.qos()).orElse(BigDecimal.ONE).doubleValue();
    }

    /** For a job that would hold this. Throws {@link IllegalArgumentException} if the partition or QOS is not known. */
    public double perSecond(String cluster, String partition, @Nullable String qos, Tres tres) {
        Rate rate = tariff.rate(cluster, partition, tres)
                .orElseThrow(() -> new IllegalArgumentException(
                        "the job holds nothing, or the weights of the partition " + partition + " are not known"));
        return rate.perHour().doubleValue()
                * (qos == null
                        ? 1
                        : factor(cluster, qos)
                                .orElseThrow(() -> new IllegalArgumentException("the QOS " + qos + " is not known"))
                                .doubleValue());
    }

    /** Equal for those that give equal rates, in any process. */
    @Override
    public String toString() {
        return tariff + ", factors " + factors;
    }

    private Optional<BigDecimal> factor(String cluster, String qos) {
        return Optional.ofNullable(
                factors.getOrDefault(cluster, Collections.emptySortedMap()).get(qos));
    }
}
