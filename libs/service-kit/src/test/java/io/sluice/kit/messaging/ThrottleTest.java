package io.sluice.kit.messaging;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final BlockingQueue<String> passed = new LinkedBlockingQueue<>();

    @Test
    void aKeyThatWaitsHoldsUpNoOther() throws InterruptedException {
        try (Throttle<String> throttle = new Throttle<>(Duration.ofHours(1), passed::add)) {
            throttle.offer("runs");
            assertThat(passed.poll(10, SECONDS)).isEqualTo("runs");

            throttle.offer("runs");
            throttle.offer("nodes");

            assertThat(passed.poll(10, SECONDS)).isEqualTo("nodes");
            assertThat(passed).isEmpty();
        }
    }

    @Test
    void aBurstIsPassedOnOnceMoreAfterTheGap() throws InterruptedException {
        try (Throttle<String> throttle = new Throttle<>(Duration.ofMillis(500), passed::add)) {
            throttle.offer("runs");
            assertThat(passed.poll(10, SECONDS)).isEqualTo("runs");

            IntStream.range(0, 100).forEach(n -> throttle.offer("runs"));

            assertThat(passed.poll(10, SECONDS)).isEqualTo("runs");
            assertThat(passed.poll(1, SECONDS)).isNull();
        }
    }
}
