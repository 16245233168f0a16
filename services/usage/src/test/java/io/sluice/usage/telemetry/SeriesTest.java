package io.sluice.usage.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sluice.contracts.NodeSample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SeriesTest {
    private static final long HOUR = 1_800_000_000;

    @Property(seed = "8", tries = 100)
    void aChunkGivesBackItsSamples(@ForAll long seed) {
        List<NodeSample> samples = hour(new Random(seed));

        assertThat(Chunks.unpack(Chunks.pack(samples))).isEqualTo(samples);
        assertThat(Chunks.unpack(Chunks.pack(samples.subList(0, 1)))).isEqualTo(samples.subList(0, 1));
    }

    @Property(seed = "9", tries = 100)
    void thinningKeepsEachJobsWorkAndIsDoneOnce(@ForAll long seed) {
        List<NodeSample> samples = hour(new Random(seed));
        List<NodeSample> thinned = Thinning.thin(samples);

        assertThat(thinned).hasSizeLessThan(30).hasSameSizeAs(Thinning.thin(thinned));
        work(samples).forEach((job, work) -> assertThat(work(thinned).get(job)).isCloseTo(work, within(1e-6)));
    }

    @Property(seed = "10", tries = 100)
    void repeatsAndASecondSourceCountNoTimeTwice(@ForAll long seed) {
        Random random = new Random(seed);
        List<NodeSample> samples = hour(random);
        List<NodeSample> twice = new ArrayList<>(samples);
        twice.addAll(samples);
        Collections.shuffle(twice, random);
        Coverage coverage = new Coverage();
        int shift = random.nextInt(-15, 16);

        assertThat(twice.stream().filter(coverage::add)).containsExactlyInAnyOrderElementsOf(samples);
        assertThat(samples.stream().map(sample -> sample.later(shift)).filter(coverage::add))
                .isEmpty();
    }

    @Example
    void aStepKeepsItsGpusIfItsLastSampleCouldNotReadThem() {
        NodeSample read = hour(new Random(1)).get(0);

        assertThat(Thinning.mean(List.of(read, new NodeSample(HOUR + 30, 30, null, null, null, null, null)))
                        .gpus())
                .isEqualTo(read.gpus());
    }

    private static Map<Long, Double> work(List<NodeSample> samples) {
        Map<Long, Double> byJob = new HashMap<>();
        samples.forEach(sample -> sample.gpus().stream()
                .filter(gpu -> gpu.job() != null)
                .forEach(gpu -> byJob.merge(gpu.job(), gpu.state().percent() * sample.seconds(), Double::sum)));
        return byJob;
    }

    /** Of a node with a card and a slice, whose job changes now and then. */
    private static List<NodeSample> hour(Random random) {
        List<NodeSample> samples = new ArrayList<>();
        long job = 1L + random.nextInt(1 << 30);
        for (long at = HOUR; at < HOUR + 3600; at += 30) {
            job += random.nextInt(20) == 0 ? 1 : 0;
            Double watts = random.nextBoolean() ? null : (double) random.nextInt(700);
            samples.add(new NodeSample(
                    at,
                    30,
                    new NodeSample.Host(64L, random.nextInt(6400) / 100.0, null, 5L, 9L, null, null, watts),
                    List.of(
                            new NodeSample.Gpu(
                                    0,
                                    null,
                                    "",
                                    "",
                                    job,
                                    new NodeSample.GpuState(
                                            (double) random.nextInt(101), 1L, 2L, watts, 50.0, null, 4L, 0L),
                                    null),
                            new NodeSample.Gpu(
                                    1,
                                    3L,
                                    "",
                                    "",
                                    null,
                                    new NodeSample.GpuState(null, 1L, 2L, null, null, null, null, null),
                                    null)),
                    job % 2 == 0 ? List.of(new NodeSample.Job(job, HOUR, 1.25, null)) : List.of(),
                    null,
                    null));
        }
        return samples;
    }
}
