package io.sluice.pricing;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.site.Site;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds a run's hourly rate: from the rate card if it lists the partition; else from the partition's weights if they
 * reproduce the billing= that Slurm recorded; else that recorded value. Weights that do not reproduce it were not the
 * ones in force. A run with none of these has no rate, which is not the same as being free.
 *
 * <p>Not thread-safe, as it remembers rates: make one for each batch or request.
 */
public final class Tariff {
    private record Place(String cluster, String partition) {}

    private record Shape(String cluster, String partition, Tres tres, boolean estimated) {}

    private final Map<Place, Weights> cards = new LinkedHashMap<>();
    private final Map<Place, Weights.Slurm> weights = new LinkedHashMap<>();
    private final Map<Shape, Optional<Rate>> known = new HashMap<>();
    private final Map<List<Object>, BigFraction> parts = new HashMap<>();

    /** What a site charges. */
    public static Tariff of(Site site, List<ClusterFact.Partitions> partitions, List<ClusterFact.Settings> settings) {
        Tariff tariff = ofSlurm(partitions, settings);
        for (Site.Cluster cluster : site.clusters()) {
            cluster.rates()
                    .forEach((name, rates) ->
                            tariff.cards.put(new Place(cluster.name(), name), new Weights.Card(rates)));
        }
        return tariff;
    }

    /** What Slurm itself counts towards fairshare, whatever the site charges. */
    public static Tariff ofSlurm(List<ClusterFact.Partitions> partitions, List<ClusterFact.Settings> settings) {
        Tariff tariff = new Tariff();
        for (ClusterFact.Partitions cluster : partitions) {
            Weights.Combination combination = settings.stream()
                    .filter(own -> own.cluster().equals(cluster.cluster()))
                    .map(own -> Weights.Combination.of(own.priority().flags()))
                    .findFirst()
                    .orElse(Weights.Combination.SUM);
            cluster.byName()
                    .forEach((name, partition) -> Weights.Slurm.parse(partition.billingWeights(), combination)
                            .ifPresent(parsed -> tariff.weights.put(new Place(cluster.cluster(), name), parsed)));
        }
        return tariff;
    }

    private Tariff() {}

    /** Empty for a run that never started or cannot be priced. */
    public Optional<Rate> rate(Run run) {
        return run.start() == null
                ? Optional.empty()
                : known.computeIfAbsent(
                        new Shape(run.cluster(), run.partition(), run.allocated(), run.estimated()), this::find);
    }

    /** For a job that would hold this. Empty if the partition is not known. */
    public Optional<Rate> rate(String cluster, String partition, Tres tres) {
        return weights.containsKey(new Place(cluster, partition))
                ? find(new Shape(cluster, partition, tres, true))
                : Optional.empty();
    }

    /** Reads a list such as PriorityWeightTRES, by TRES; empty if it cannot. */
    public static Map<String, Double> weights(String text) {
        Map<String, Double> byTres = new TreeMap<>();
        Weights.Slurm.parse(text, Weights.Combination.SUM)
                .filter(parsed -> !text.isBlank())
                .ifPresent(parsed -> parsed.byTres().forEach((name, weight) -> byTres.put(name, weight.doubleValue())));
        return byTres;
    }

    /** Service units an hour for one GPU alone. Empty where GPUs have no price of their own. */
    public Optional<BigFraction> ofGpu(String cluster, String partition, String type) {
        Place place = new Place(cluster, partition);
        Tres gpu = Tres.of(Map.of(Tres.GPU, 1L, Tres.TYPED_GPU + type, 1L));
        return Optional.ofNullable(cards.getOrDefault(place, weights.get(place)))
                .map(prices -> prices.hourlyRate(gpu))
                .filter(rate -> rate.signum() > 0);
    }

    /** What the run's CPUs, memory or GPUs add to its hourly rate. Empty unless weights give that rate. */
    public Optional<BigFraction> addedBy(Run run, String resource) {
        Place place = new Place(run.cluster(), run.partition());
        Tres all = run.allocated();
        return rate(run)
                .filter(rate -> rate.basis() != Rate.Basis.RECORDED)
                .map(rate -> parts.computeIfAbsent(List.of(place, all, resource), key -> {
                    Map<String, Long> rest = new HashMap<>(all.counts());
                    rest.keySet().removeIf(name -> name.equals(resource) || name.startsWith(resource + ":"));
                    return rate.perHour()
                            .subtract(requireNonNull(cards.getOrDefault(place, weights.get(place)))
                                    .hourlyRate(Tres.of(rest)));
                }));
    }

    /** Every rate times this is a whole number, so totals can be kept as whole numbers. */
    public BigInteger commonDenominator() {
        return Stream.concat(cards.values().stream(), weights.values().stream())
                .flatMap(Weights::values)
                .map(weight -> weight.getDenominator().abs())
                .reduce(BigInteger.ONE, (a, b) -> a.multiply(b).divide(a.gcd(b)));
    }

    /** Equal for tariffs that give equal rates, in any process. */
    @Override
    public String toString() {
        return "cards " + cards + ", weights " + weights;
    }

    private Optional<Rate> find(Shape shape) {
        Place place = new Place(shape.cluster(), shape.partition());
        if (shape.tres().isEmpty()) {
            return Optional.empty();
        }
        Weights card = cards.get(place);
        if (card != null) {
            return Optional.of(new Rate(card.hourlyRate(shape.tres()), Rate.Basis.RATE_CARD));
        }
        long recorded = shape.tres().count(Tres.BILLING);
        Weights.Slurm partition = weights.get(place);
        if (partition != null) {
            BigFraction rate = partition.hourlyRate(shape.tres());
            if (shape.estimated()
                    || rate.bigDecimalValue(0, RoundingMode.DOWN).longValue() == recorded
                    || partition.recorded(shape.tres()) == recorded) {
                return Optional.of(new Rate(rate, Rate.Basis.PARTITION_WEIGHTS));
            }
        }
        return recorded == 0 ? Optional.empty() : Optional.of(new Rate(BigFraction.of(recorded), Rate.Basis.RECORDED));
    }
}
