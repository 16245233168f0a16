package io.sluice.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Days;
import io.sluice.contracts.Partition;
import io.sluice.contracts.PrioritySettings;
import io.sluice.contracts.Run;
import io.sluice.contracts.Terms;
import io.sluice.contracts.Tres;
import io.sluice.formats.Drafts;
import io.sluice.formats.RunDraft;
import io.sluice.formats.SlurmFile;
import io.sluice.site.RateCard;
import io.sluice.site.RateCardFile;
import io.sluice.site.Site;
import io.sluice.site.SiteFile;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TariffTest {
    private static final Path ROOT = Path.of(System.getProperty("sluice.root"));
    private static final Site UNIVERSITY = SiteFile.read(ROOT.resolve("examples/university.yaml"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iris | batch  | cpu=56,mem=224G            | 80640    | 2419.20
            aion | batch  | cpu=256,mem=448G           | 289382.4 | 8681.47
            iris | gpu    | cpu=28,mem=756G,gres/gpu=4 | 184320   | 5529.60
            iris | bigmem | cpu=112,mem=3024G          | 161280   | 4838.40
            """)
    void givesTheUniversitysPublishedExamples(
            String cluster, String partition, String tres, BigDecimal units, BigDecimal cost) {
        Units charged =
                university().rate(run(cluster, partition, tres)).orElseThrow().over(30 * 86_400);

        assertThat(charged.rounded()).isEqualTo(units);
        assertThat(charged.cost(UNIVERSITY.price())).isEqualTo(cost);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05", "slurm-24.11"})
    void weightsReproduceEveryBillingThatSlurmRecorded(String version) throws IOException {
        List<Run> runs = new ArrayList<>();
        List<ClusterFact.Partitions> partitions = new ArrayList<>();
        for (String file : List.of("sacct-raw.psv", "rest-partitions.json")) {
            try (InputStream in = Files.newInputStream(ROOT.resolve("tests/samples/" + version + "/" + file))) {
                SlurmFile.read(
                        in,
                        SlurmFile.Options.parse("lab", "UTC", null, false),
                        SlurmFile.Parents.UNKNOWN,
                        runs::add,
                        fact -> partitions.add((ClusterFact.Partitions) fact),
                        report -> {});
            }
        }
        Tariff tariff = Tariff.ofSlurm(partitions, List.of());

        assertThat(runs).filteredOn(run -> run.start() != null).hasSize(41).allSatisfy(run -> {
            Rate rate = tariff.rate(run).orElseThrow();
            assertThat(rate.basis()).isEqualTo(Rate.Basis.PARTITION_WEIGHTS);
            assertThat(rate.shown().longValue()).isEqualTo(run.allocated().count(Tres.BILLING));
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p     | billing=2,cpu=4    | 2.28 | PARTITION_WEIGHTS
            p     | billing=56,cpu=100 | 57   | PARTITION_WEIGHTS
            p     | billing=9,cpu=4    | 9    | RECORDED
            p     | cpu=4              |      |
            p     | cpu=1              | 0.57 | PARTITION_WEIGHTS
            other | billing=9,cpu=4    | 9    | RECORDED
            other | cpu=4              |      |
            """)
    void fallsBackOnWhatSlurmRecordedAndNeverOnZero(
            String partition, String tres, BigDecimal perHour, Rate.Basis basis) {
        Optional<Rate> rate = weights("CPU=0.57").rate(run("lab", partition, tres));

        assertThat(rate.map(Rate::shown)).isEqualTo(Optional.ofNullable(perHour));
        assertThat(rate.map(Rate::basis)).isEqualTo(Optional.ofNullable(basis));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CPU=2 | RECORDED",
                "CPU=1,Mem=0.25G | RECORDED",
                "CPU=?? | RECORDED",
                "CPU=.5,Mem=0.125GB | PARTITION_WEIGHTS"
            })
    void onlyWeightsThatGiveTheRecordedBillingApply(String text, Rate.Basis basis) {
        assertThat(weights(text)
                        .rate(run("lab", "p", "billing=1,cpu=1,mem=4G"))
                        .map(rate -> List.of(rate.perHour(), rate.basis())))
                .contains(List.of(BigFraction.ONE, basis));
    }

    @Test
    void aCardsTypedRateReplacesItsGeneralOne() {
        Weights card = new Weights.Card(new Site.Rates(
                BigFraction.ZERO,
                BigFraction.ZERO,
                BigFraction.ZERO,
                BigFraction.of(10),
                new TreeMap<>(Map.of("A100", BigFraction.of(50)))));

        assertThat(card.hourlyRate(Tres.parse("gres/gpu=3,gres/gpu:a100=1"))).isEqualTo(BigFraction.of(70));
    }

    @ParameterizedTest
    @CsvSource({"NO_FAIR_TREE, 21.5", "MAX_TRES, 13.5", "MAX_TRES_GRES, 19.5"})
    void onlyTheGreatestOfANodesResourcesCountsUnderMaxTres(String flag, BigDecimal perHour) {
        Run run = run("lab", "p", "cpu=2,mem=24G,gres/gpu=1,license/x=1,billing=" + perHour.intValue());

        assertThat(weights("CPU=1,Mem=0.25G,GRES/gpu=10.5,License/x=3", flag)
                        .rate(run)
                        .map(Rate::shown))
                .contains(perHour);
    }

    @Property(seed = "5")
    void theCommonDenominatorMakesEveryRateWhole(
            @ForAll @IntRange(min = 1, max = 9999) int cpus, @ForAll @IntRange(max = 9_999_999) int mib) {
        Tariff tariff = university();
        for (String place : List.of("iris gpu", "aion batch")) {
            Rate rate = tariff.rate(run(place.split(" ")[0], place.split(" ")[1], "cpu=" + cpus + ",mem=" + mib))
                    .orElseThrow();

            assertThat(rate.perHour().multiply(tariff.commonDenominator()).getDenominator())
                    .isOne();
        }
    }

    @Test
    void aDatedCardCountsFromItsDayAndItsFirstMatchingLine() {
        Terms terms = new Terms(
                new TreeMap<>(
                        Map.of(
                                10,
                                "rates: [{qos: besteffort, free: true}, {cpu: 1, mem-gib: 1/27, gpu: 50, gpu-types: {a100: 80}}]")),
                List.of(),
                List.of(),
                null);
        Tariff tariff = Tariff.of(new Days(UNIVERSITY.timezone()), new Cards(UNIVERSITY, terms), List.of(), List.of());
        Run run = run("iris", "gpu", "cpu=28,mem=756G,gres/gpu=4,gres/gpu:a100=1");

        assertThat(tariff.rate(run, 9).map(Rate::shown)).contains(new BigDecimal(256));
        assertThat(tariff.rate(run, 10).orElseThrow().arithmetic(1800))
                .isEqualTo("(28 cpu × 1 + 756 GiB × 1/27 + 1 gpu:a100 × 80 + 3 gpu × 50) an hour × 1800 s = 143 units");
    }

    @Test
    void closedMonthsKeepTheirWeightsAndTheSitesRatesAndClosingRebuildsNothing() {
        Days days = new Days(UNIVERSITY.timezone());
        List<Terms.PartitionWeights> then =
                List.of(new Terms.PartitionWeights("lab", "p", "CPU=0.57", new TreeSet<>()));
        Terms closed = new Terms(
                new TreeMap<>(),
                List.of(new Terms.Fixed(10, RateCardFile.write(RateCard.of(UNIVERSITY)), then)),
                List.of(),
                null);
        Tariff later = Tariff.of(
                days,
                new Cards(SiteFile.defaults(), closed),
                closed.fixed(),
                List.of(new Terms.PartitionWeights("lab", "p", "CPU=1", new TreeSet<>())));

        assertThat(Stream.of(9, 10)
                        .map(day -> later.rate(run("lab", "p", "billing=2,cpu=4"), day)
                                .orElseThrow()
                                .shown()
                                .toString()))
                .containsExactly("2.28", "2");
        assertThat(Stream.of(9, 10)
                        .map(day ->
                                later.rate(run("iris", "batch", "cpu=4"), day).isPresent()))
                .containsExactly(true, false);
        assertThat(Tariff.of(days, new Cards(UNIVERSITY, closed), closed.fixed(), then))
                .hasToString(Tariff.of(days, new Cards(UNIVERSITY, Terms.NONE), List.of(), then)
                        .toString());
    }

    private static Tariff university() {
        return Tariff.of(new Days(UNIVERSITY.timezone()), new Cards(UNIVERSITY, Terms.NONE), List.of(), List.of());
    }

    private static Tariff weights(String text, String... flags) {
        PrioritySettings priority = new PrioritySettings(
                true,
                new TreeSet<>(Set.of(flags)),
                0,
                300,
                0,
                PrioritySettings.ResetPeriod.NONE,
                1,
                0,
                false,
                new TreeMap<>(),
                "");
        return Tariff.ofSlurm(
                List.of(new ClusterFact.Partitions(
                        "lab",
                        new TreeMap<>(Map.of(
                                "p", new Partition(text, 1, 1, Partition.Allotment.NONE, Partition.Precedence.NONE))))),
                List.of(new ClusterFact.Settings("lab", priority, new TreeSet<>())));
    }

    private static Run run(String cluster, String partition, String tres) {
        RunDraft run = Drafts.completed(cluster, 1, 1000, 2000);
        run.partition = partition;
        run.allocated = Tres.parse(tres);
        return run.toRun();
    }
}
