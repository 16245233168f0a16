package io.sluice.fragmentation.stranding;

import static io.sluice.fragmentation.Sample.node;
import static io.sluice.fragmentation.Sample.ran;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Days;
import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.RunDraft;
import io.sluice.fragmentation.Sample;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SweepTest {
    private static final Days DAYS = new Days(ZoneOffset.UTC);
    private static final int FIRST_DAY = DAYS.of(Sample.DAWN);
    private static final Map<String, Hardware> NODES = Map.of(
            "n1", Hardware.of(node("n1", 16, 64_000, "gpu:a100:2,gpu:t4:2").toNode("lab")));

    @Test
    void theBlameIsSharedByHowFarEachRunIsOverItsShare() {
        Map<Sweep.Entry, Long> swept = sweep(
                FIRST_DAY,
                List.of(
                        ran(1, "n1", "cpu=4,gres/gpu=1,gres/gpu:a100=1", 0, 86_500)
                                .toRun(),
                        ran(2, "n1", "cpu=9", 86_300, 86_500).toRun(),
                        ran(3, "n[1-2]", "cpu=6,node=2", 86_300, 86_400).toRun(),
                        ran(4, "n1", "cpu=1,mem=64000M,gres/gpu=2,gres/gpu:t4=2", 90_000, 90_010)
                                .toRun()));

        assertThat(swept.entrySet())
                .extracting(one ->
                        one.getKey().day() - FIRST_DAY + " " + one.getKey().cause() + " "
                                + one.getKey().gpuType() + " " + one.getKey().user() + " " + one.getValue())
                .containsExactlyInAnyOrder(
                        "0 CPUS a100 user2 75",
                        "0 CPUS t4 user2 150",
                        "0 CPUS a100 user3 25",
                        "0 CPUS t4 user3 50",
                        "1 MEMORY a100 user4 20");
    }

    @Test
    void aCardOfWhichAJobHoldsShardsIsNotStranded() {
        assertThat(sweep(
                                FIRST_DAY,
                                List.of(ran(1, "n1", "cpu=16,gres/shard=2", 0, 10)
                                        .toRun()))
                        .values()
                        .stream()
                        .mapToLong(Long::longValue)
                        .sum())
                .isEqualTo(30);
    }

    @Test
    void whereGpusAreNotRecordedARunWithoutAnyIsNotAccused() {
        RunDraft polled = ran(2, "n1", "cpu=16", 10, 20);
        List<Run> runs = List.of(
                ran(1, "n1", "cpu=16", 0, 10).toRun(), polled.toRun().with(Extras.of(Tres.parse("gres/gpu=1"), 0, 0)));

        assertThat(sweep(FIRST_DAY, runs, false).keySet())
                .extracting(Sweep.Entry::user)
                .containsOnly("user2");
        assertThat(sweep(FIRST_DAY, runs, true).keySet())
                .extracting(Sweep.Entry::user)
                .containsOnly("user1", "user2");
    }

    @Test
    void aRunawayStrandsNothing() {
        RunDraft runaway = Sample.running(1, "n1", "cpu=16,gres/gpu=1");
        runaway.timeLimitSeconds = 3600L;
        runaway.elapsed = 30 * 86_400L;

        assertThat(runaway.toRun().overdue()).isTrue();
        assertThat(sweep(FIRST_DAY, List.of(runaway.toRun()))).isEmpty();
    }

    @Property(seed = "3")
    void itEqualsACountHourByHourAndADayNeedsNoEarlierOne(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Run> runs = IntStream.range(0, 12)
                .mapToObj(id -> {
                    long start = 3600L * random.nextInt(60);
                    return ran(
                                    id,
                                    "n1",
                                    "cpu=" + random.nextInt(1, 12) + ",gres/gpu=" + random.nextInt(2),
                                    start,
                                    start + 3600L * random.nextInt(12))
                            .toRun();
                })
                .sorted(Comparator.comparing(Run::start))
                .toList();
        long counted = 0;
        for (int hour = 0; hour < 72; hour++) {
            long at = Sample.DAWN + 3600L * hour;
            List<Tres> held = runs.stream()
                    .filter(run -> run.start() <= at && at < run.end())
                    .map(Run::allocated)
                    .toList();
            long cpusLeft = Math.max(0, 16 - held.stream().mapToLong(Tres::cpus).sum());
            counted +=
                    3600 * Math.max(0, 4 - held.stream().mapToLong(Tres::gpus).sum() - cpusLeft);
        }

        Map<Sweep.Entry, Long> swept = sweep(FIRST_DAY, runs);

        assertThat(swept.values().stream().mapToLong(Long::longValue).sum()).isEqualTo(counted);
        swept.keySet().removeIf(entry -> entry.day() == FIRST_DAY);
        assertThat(sweep(FIRST_DAY + 1, runs)).isEqualTo(swept);
    }

    private static Map<Sweep.Entry, Long> sweep(int firstDay, List<Run> runs) {
        return sweep(firstDay, runs, true);
    }

    private static Map<Sweep.Entry, Long> sweep(int firstDay, List<Run> runs, boolean recordsGpus) {
        Sweep.Recent recent = new Sweep.Recent() {
            @Override
            public JobMix mixOn(int day) {
                return Sample.NO_JOBS;
            }

            @Override
            public boolean recordsGpusOn(int day) {
                return recordsGpus;
            }
        };
        Map<Sweep.Entry, Long> entries = new HashMap<>();
        Sweep sweep = new Sweep(NODES, Map.of(), DAYS, firstDay, recent, entries::put);
        runs.forEach(sweep::add);
        sweep.finish();
        return entries;
    }
}
