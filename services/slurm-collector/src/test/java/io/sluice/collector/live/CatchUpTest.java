package io.sluice.collector.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatchUpTest {
    private static final long START = 1_000_000;
    private static final long OVERLAP = 900;

    private long stored = START;

    @ParameterizedTest
    @ValueSource(longs = {30, 600})
    void anOutageIsReadAgainOnceTheQueueHasDrained(long interval) {
        CatchUp catchUp = new CatchUp(Duration.ofSeconds(interval));
        assertThat(pass(catchUp, START)).isEqualTo(START - OVERLAP);
        List<Long> rereads = new ArrayList<>();

        for (long now = START + 7200; now < START + 10_000; now += interval) {
            if (pass(catchUp, now) == START - OVERLAP) {
                rereads.add(now - START - 7200);
            }
        }

        assertThat(rereads).containsExactly(0L, Math.max(450, interval));
        assertThat(stored).isGreaterThan(START + 9000);
    }

    @Test
    void aRestartJustAfterAnOutageStillReadsTheGap() {
        pass(new CatchUp(Duration.ofSeconds(30)), START + 7200);

        assertThat(pass(new CatchUp(Duration.ofSeconds(30)), START + 7260)).isEqualTo(START - OVERLAP);
    }

    private long pass(CatchUp catchUp, long now) {
        long from = catchUp.begin(stored, now);
        if (catchUp.reached(now)) {
            stored = now;
        }
        return from;
    }
}
