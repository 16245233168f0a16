package io.sluice.pricing;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Terms;
import io.sluice.contracts.Tres;
import io.sluice.site.RateCard;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds a run's hourly rate on a day: from that day's rate card if a line matches; else from the partition's weights if they
 * reproduce the billing= that Slurm recorded; else that recorded value. Weights that do not reproduce it were not the
 * ones in force. A run with none of these has no rate, which is not the same as being free.
 *
 * <p>Not thread-safe, as it remembers rates: make one for each batch or request.
 */
public final class Tariff {
    private static final Rate WAIVED = new Rate(BigFraction.ZERO, Rate.Basis.NODE_FAILURE, "0, as a node failed");

    /** All that gives rates, for as long as none of it changes. The weights are by cluster and partition. */
    private record Era(List<RateCard.Line> lines, SortedMap<String, Weights.Slurm> weights) {
        Optional<Weights> card(String cluster, String partition, String qos) {
            return lines.stream()
                    .filter(line -> line.matches(cluster, partition, qos))
                    .findFirst()
                    .map(line -> new Weights.Card(line.rates()));
        }

        Optional<Weights> cardOrWeights(String cluster, String partition, String qos) {
            return card(cluster, partition, qos).or(() -> Optional.ofNullable(weights.get(place(cluster, partition))));
        }
    }

    private record Shape(int era, String cluster, String partition, String qos, Tres tres, boolean estimated) {}

    private final Days days;
    private final boolean waivesNodeFailures;
    private final NavigableMap<Integer, Era> eras = new TreeMap<>();
    private final Map<Shape, Optional<Rate>> known = new HashMap<>();
    private final Map<List<Object>, BigFraction> parts = new HashMap<>();

    /** What a site charges. A partition that was not known when a month was closed has today's weights in it. */
    public static Tariff of(Days days, Cards cards, List<Terms.Fixed> fixed, List<Terms.PartitionWeights> today) {
        Tariff tariff = new Tariff(days, true);
        NavigableSet<Integer> changes = new TreeSet<>(cards.byFirstDay().keySet());
        fixed.forEach(one -> changes.add(one.until()));
        SortedMap<String, Weights.Slurm> todays = parsed(today);
        Era last = null;
        for (int day : changes) {
            SortedMap<String, Weights.Slurm> weights = new TreeMap<>(todays);
            fixed.stream()
                    .filter(one -> one.until() > day)
                    .findFirst()
                    .ifPresent(one -> weights.putAll(parsed(one.weights())));
            Era era = new Era(cards.on(day).rates(), weights);
            if (!era.equals(last)) {
                tariff.eras.put(day, era);
            }
            last = era;
        }
        return tariff;
    }

    /** What Slurm itself counts towards fairshare, whatever the site charges. */
    public static Tariff ofSlurm(List<ClusterFact.Partitions> partitions, List<ClusterFact.Settings> settings) {
        Tariff tariff = new Tariff(new Days(ZoneOffset.UTC), false);
        tariff.eras.put(Integer.MIN_VALUE, new Era(List.of(), parsed(weights(partitions, settings))));
        return tariff;
    }

    public static List<Terms.PartitionWeights> weights(
            List<ClusterFact.Partitions> partitions, List<ClusterFact.Settings> settings) {
        List<Terms.PartitionWeights> all = new ArrayList<>();
        for (ClusterFact.Partitions cluster : partitions) {
            SortedSet<String> flags = settings.stream()
                    .filter(own -> own.cluster().equals(cluster.cluster()))
                    .flatMap(own -> own.priority().flags().stream())
                    .collect(Collectors.toCollection(TreeSet::new));
            cluster.byName()
                    .forEach((name, partition) -> all.add(
                            new Terms.PartitionWeights(cluster.cluster(), name, partition.billingWeights(), flags)));
        }
        return all;
    }

    /** Reads a list such as PriorityWeightTRES, by TRES; empty if it cannot. */
    public static Map<String, Double> weights(String text) {
        Map<String, Double> byTres = new TreeMap<>();
        Weights.Slurm.parse(text, Weights.Combination.SUM)
                .filter(parsed -> !text.isBlank())
                .ifPresent(parsed -> parsed.byTres().forEach((name, weight) -> byTres.put(name, weight.doubleValue())));
        return byTres;
    }

    private Tariff(Days days, boolean waivesNodeFailures) {
        this.days = days;
        this.waivesNodeFailures = waivesNodeFailures;
    }

    public Days days() {
        return days;
    }

    /** On the day of its start. Empty for a run that never started or cannot be priced. */
    public Optional<Rate> rate(Run run) {
        return rate(run, firstDay(run));
    }

    public Optional<Rate> rate(Run run, int day) {
        if (run.start() == null) {
            return Optional.empty();
        }
        if (waivesNodeFailures && (run.state() == RunState.NODE_FAIL || run.state() == RunState.BOOT_FAIL)) {
            return Optional.of(WAIVED);
        }
        return known.computeIfAbsent(
                new Shape(
                        requireNonNull(eras.floorKey(day)),
                        run.cluster(),
                        run.partition(),
                        run.qos(),
                        run.allocated(),
                        run.estimated()),
                this::find);
    }

    /** For a job that would hold this, by the latest rates. Empty if the partition is not known. */
    public Optional<Rate> rate(String cluster, String partition, Tres tres) {
        return era(Integer.MAX_VALUE).weights().containsKey(place(cluster, partition))
                ? find(new Shape(eras.lastKey(), cluster, partition, "", tres, true))
                : Optional.empty();
    }

    /** Service units an hour for one GPU alone. Empty where GPUs have no price of their own. */
    public Optional<BigFraction> ofGpu(String cluster, String partition, String type, int day) {
        Tres gpu = Tres.of(Map.of(Tres.GPU, 1L, Tres.TYPED_GPU + type, 1L));
        return era(day).cardOrWeights(cluster, partition, "")
                .map(prices -> prices.hourlyRate(gpu))
                .filter(rate -> rate.signum() > 0);
    }

    /** What the run's CPUs, memory or GPUs add to its hourly rate. Empty unless weights give that rate. */
    public Optional<BigFraction> addedBy(Run run, String resource) {
        int era = requireNonNull(eras.floorKey(firstDay(run)));
        Tres all = run.allocated();
        return rate(run)
                .filter(rate -> rate.basis() != Rate.Basis.RECORDED)
                .map(rate -> rate.equals(WAIVED)
                        ? BigFraction.ZERO
                        : parts.computeIfAbsent(
                                List.of(era, run.cluster(), run.partition(), run.qos(), all, resource), key -> {
                                    Map<String, Long> rest = new HashMap<>(all.counts());
                                    rest.keySet()
                                            .removeIf(name -> name.equals(resource) || name.startsWith(resource + ":"));
                                    return rate.perHour()
                                            .subtract(era(era).cardOrWeights(run.cluster(), run.partition(), run.qos())
                                                    .orElseThrow()
                                                    .hourlyRate(Tres.of(rest)));
                                }));
    }

    /** The days on which rates change. */
    public SortedSet<Integer> changeDays() {
        return new TreeSet<>(eras.tailMap(Integer.MIN_VALUE, false).keySet());
    }

    /** Every rate times this is a whole number, so totals can be kept as whole numbers. */
    public BigInteger commonDenominator() {
        return eras.values().stream()
                .flatMap(era -> Stream.<Weights>concat(
                        era.lines().stream().map(line -> new Weights.Card(line.rates())),
                        era.weights().values().stream()))
                .flatMap(Weights::values)
                .map(weight -> weight.getDenominator().abs())
                .reduce(BigInteger.ONE, (a, b) -> a.multiply(b).divide(a.gcd(b)));
    }

    /** Equal for tariffs that give equal rates, in any process. */
    @Override
    public String toString() {
        return days + ", " + eras;
    }

    private int firstDay(Run run) {
        return eras.size() == 1 ? 0 : days.of(run);
    }

    private Era era(int day) {
        return requireNonNull(eras.floorEntry(day)).getValue();
    }

    private Optional<Rate> find(Shape shape) {
        Tres tres = shape.tres();
        if (tres.isEmpty()) {
            return Optional.empty();
        }
        Era era = era(shape.era());
        Optional<Weights> card = era.card(shape.cluster(), shape.partition(), shape.qos());
        if (card.isPresent()) {
            return card.map(line -> new Rate(line.hourlyRate(tres), Rate.Basis.RATE_CARD, line.terms(tres)));
        }
        long recorded = tres.count(Tres.BILLING);
        Weights.Slurm partition = era.weights().get(place(shape.cluster(), shape.partition()));
        if (partition != null) {
            BigFraction rate = partition.hourlyRate(tres);
            if (shape.estimated()
                    || rate.bigDecimalValue(0, RoundingMode.DOWN).longValue() == recorded
                    || partition.recorded(tres) == recorded) {
                return Optional.of(new Rate(rate, Rate.Basis.PARTITION_WEIGHTS, partition.terms(tres)));
            }
        }
        return recorded == 0
                ? Optional.empty()
                : Optional.of(new Rate(BigFraction.of(recorded), Rate.Basis.RECORDED, "billing=" + recorded));
    }

    private static SortedMap<String, Weights.Slurm> parsed(List<Terms.PartitionWeights> all) {
        SortedMap<String, Weights.Slurm> byPlace = new TreeMap<>();
        all.forEach(one -> Weights.Slurm.parse(one.text(), Weights.Combination.of(one.flags()))
                .ifPresent(weights -> byPlace.put(place(one.cluster(), one.partition()), weights)));
        return byPlace;
    }

    private static String place(String cluster, String partition) {
        return cluster + "/" + partition;
    }
}
