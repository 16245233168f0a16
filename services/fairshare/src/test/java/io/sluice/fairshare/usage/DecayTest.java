package io.sluice.fairshare.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class DecayTest {
    private static final long START = 1_800_000_000;

    @Test
    void withNoHalfLifeASecondStaysASecond() {
        assertThat(worth(new Decay(0), START, START + 1234, START + 99_999_999)).isEqualTo(1234);
    }

    @Property(seed = "10")
    void agreesWithSlurmsFormulaAtOnePassASecond(
            @ForAll @LongRange(min = 600, max = 604_800) long halfLife,
            @ForAll @LongRange(min = 1, max = 20_000) long seconds,
            @ForAll @LongRange(max = 3000) long later) {
        double d = 1 - 0.693 / halfLife;
        double usage = 0;
        for (long second = 0; second < seconds + later; second++) {
            usage = usage * d + (second < seconds ? d : 0);
        }

        assertThat(worth(new Decay(halfLife), START, START + seconds, START + seconds + later))
                .isCloseTo(usage, within(usage / 1000));
    }

    private static double worth(Decay decay, long start, long end, long now) {
        List<BigDecimal> parts = new ArrayList<>();
        decay.split(start, end, (period, seconds) -> parts.add(decay.aged(period, seconds, now)));
        return parts.stream().mapToDouble(BigDecimal::doubleValue).sum();
    }
}
