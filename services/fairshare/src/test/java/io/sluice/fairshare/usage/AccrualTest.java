package io.sluice.fairshare.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.PrioritySettings.ResetPeriod;
import io.sluice.contracts.SlurmShare;
import io.sluice.fairshare.Sample;
import io.sluice.fairshare.tree.Tree;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccrualTest {
    private static final long START = 1_800_000_000;

    private record Span(long start, long end, double rate) {}

    @Property(seed = "10", tries = 200)
    void itEqualsSlurmsPassesPlayedSecondBySecond(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Decay decay = new Decay(
                random.nextBoolean() ? 0 : random.nextLong(60, 6000),
                60L * random.nextInt(1, 6),
                START,
                ResetPeriod.NONE,
                ZoneOffset.UTC);
        List<Span> spans = spans(random);
        long[] passes = LongStream.rangeClosed(1, 12)
                .map(pass -> START + pass * decay.passSeconds())
                .toArray();
        Accrual accrual = new Accrual(decay, passes);
        spans.forEach(span -> accrual.add(0, span.start(), span.end(), span.rate()));
        double d = decay.halfLifeSeconds() == 0 ? 1 : 1 - 0.693 / decay.halfLifeSeconds();
        double usage = 0;
        long lastPass = START;

        for (long now = START + 1, pass = 0; pass < passes.length; now++) {
            boolean isPass = now == passes[(int) pass];
            usage *= isPass ? Math.pow(d, (double) decay.passSeconds()) : 1;
            for (Span span : spans) {
                double seconds = (double) (now - Math.max(span.start(), lastPass));
                usage += (now == span.end() || (isPass && now < span.end())) && seconds > 0
                        ? seconds * Math.pow(d, seconds) * span.rate()
                        : 0;
            }
            if (isPass) {
                lastPass = now;
                assertThat(Arrays.stream(accrual.results().get((int) pass++)).sum())
                        .isCloseTo(usage, within(1e-9 * usage + 1e-12));
            }
        }
    }

    @Property(seed = "11", tries = 200)
    void runsThatAreSummedAheadOrTakenBackChangeNothing(@ForAll long seed, @ForAll ResetPeriod reset) {
        SplittableRandom random = new SplittableRandom(seed);
        Decay decay = new Decay(86_400, 300, START + 7, reset, ZoneOffset.ofHours(-8));
        List<Span> spans = spans(random);
        long[] moments = {START + 5000, START + 90_000, START + 900_000};
        Accrual atOnce = new Accrual(decay, moments);
        EndedRuns ahead = new EndedRuns(decay).and(START + 4000, all -> all.add(1, START, START + 99, 0.1));
        for (Span span : spans) {
            atOnce.add(0, span.start(), span.end(), span.rate());
            ahead = ahead.and(
                    ahead.moment() + random.nextInt(50), all -> all.add(0, span.start(), span.end(), span.rate()));
        }
        List<double[]> continued = ahead.and(ahead.moment(), all -> all.add(1, START, START + 99, -0.1))
                .at(moments)
                .results();

        for (int i = 0; i < moments.length; i++) {
            double[] usage = Arrays.copyOf(continued.get(i), 2);
            assertThat(usage[0])
                    .isCloseTo(Arrays.stream(atOnce.results().get(i)).sum(), within(1e-12 * usage[0]));
            assertThat(usage[1]).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "NONE, 2024-12-01",
        "DAILY, 2025-05-14",
        "WEEKLY, 2025-05-11",
        "MONTHLY, 2025-05-01",
        "QUARTERLY, 2025-04-01",
        "YEARLY, 2025-01-01"
    })
    void aResetIsAtLocalMidnight(ResetPeriod period, LocalDate counted) {
        ZoneId zone = ZoneId.of("Europe/Luxembourg");
        long now = LocalDate.of(2025, 5, 14).atTime(0, 30).atZone(zone).toEpochSecond();
        Accrual accrual = new Accrual(new Decay(0, 300, 0, period, zone), now);
        accrual.add(0, LocalDate.of(2024, 12, 1).atStartOfDay(zone).toEpochSecond(), now + 99, 1);

        assertThat(accrual.results().get(0))
                .containsExactly((double) (now - counted.atStartOfDay(zone).toEpochSecond()));
    }

    @Test
    void onlyWhatRunsDoNotExplainIsCarriedOverFromSshare() {
        Tree tree = new Tree(Sample.associations("root>a", "a/ahead", "a/exact", "a/short"));
        List<SlurmShare> listing = Map.of("", 150L, "ahead", 10L, "exact", 10L, "short", 100L).entrySet().stream()
                .map(row -> new SlurmShare("a", row.getKey(), "", null, row.getValue(), null, null))
                .toList();

        ClusterFact.Shares sshare = new ClusterFact.Shares("c", 1000, listing);

        assertThat(Carry.of(
                        tree,
                        new double[] {0, 0, 19.5, 10.5, 30},
                        sshare,
                        List.of(new ClusterFact.Removal("a", "short", "", "a", 999))))
                .containsExactly(0, 20, 0, 0, 70);
        assertThat(Carry.of(
                        tree,
                        new double[] {0, 30, 19.5, 10.5, 0},
                        sshare,
                        List.of(new ClusterFact.Removal("a", "short", "", "a", 1001))))
                .as("a user who has left and come back since")
                .containsExactly(0, 90, 0, 0, 0);
    }

    private static List<Span> spans(SplittableRandom random) {
        return Stream.generate(() -> START + random.nextInt(2000))
                .limit(8)
                .map(start -> new Span(
                        start, start + random.nextInt(1, 1 << random.nextInt(1, 11)), random.nextDouble(0.1, 200)))
                .toList();
    }
}
