package io.sluice.formats.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.NodeSample;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SamplerTest {
    private final Sampler sampler = new Sampler(Duration.ofSeconds(30));

    @Test
    void aResetAGapAndASetClockGiveNoRateAndNoTime() {
        assertThat(List.of(
                        next(1000, 0, 500),
                        next(1030, 30, 560),
                        next(1060, 60, 3),
                        next(1090, 90, 33),
                        next(2000, 1000, 999),
                        next(9030, 1030, 1029),
                        next(9060, 1060, 1029)))
                .containsExactly(
                        "0 null 1000 null",
                        "30 2.0 1000 2.0",
                        "30 null 1000 null",
                        "30 1.0 1000 1.0",
                        "0 null 2000 null",
                        "0 1.0 9030 1.0",
                        "30 0.0 9030 0.0");
    }

    @Test
    void aStepThatEndsTakesNothingAwayAndANewOneCountsWhole() {
        sampler.next(1000, readings(0, 0, Map.of("batch", 1.0, "0", 900.0)));

        assertThat(sampler.next(1030, readings(30, 0, Map.of("batch", 1.0, "1", 15.0)))
                        .jobs()
                        .get(0)
                        .busyCpus())
                .isEqualTo(0.5);
    }

    private String next(long at, long second, double busy) {
        NodeSample sample = sampler.next(at, readings(second, busy, Map.of("", busy)));
        NodeSample.Job job = sample.jobs().get(0);
        return sample.seconds() + " " + sample.host().busyCpus() + " " + job.since() + " " + job.busyCpus();
    }

    private static Sampler.Readings readings(long second, double busy, Map<String, Double> steps) {
        return new Sampler.Readings(
                second * 1_000_000_000,
                new Sampler.HostCounters(NodeSample.Host.UNKNOWN, Map.of("", busy), Map.of()),
                List.of(),
                Map.of(7L, new Sampler.JobCounters(steps, null)),
                List.of(),
                List.of());
    }
}
