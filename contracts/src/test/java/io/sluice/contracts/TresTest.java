package io.sluice.contracts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TresTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpu=8,gres/gpu:a100=2,gres/gpu=2      | 2 | {a100=2}
            gres/gpu:a100=1,gres/gpu:v100=2       | 3 | {a100=1, v100=2}
            gres/gpu=4                            | 4 | {untyped=4}
            gres/gpu=3,gres/gpu:a100=1            | 3 | {a100=1, untyped=2}
            cpu=2,gres/gpumem=5G,gres/gpuutil=90  | 0 | {}
            """)
    void countsEachGpuOnce(String text, long gpus, String byType) {
        assertThat(Tres.parse(text).gpus()).isEqualTo(gpus);
        assertThat(Tres.parse(text).gpusByType()).hasToString(byType);
    }

    @ParameterizedTest
    @CsvSource({"mem=100,100", "mem=2048K,2", "mem=62.50G,64000", "mem=1T,1048576", "MEM=3g,3072"})
    void keepsMemoryInMib(String text, long mib) {
        assertThat(Tres.parse(text).count(Tres.MEMORY)).isEqualTo(mib);
    }

    @Test
    void unmeasuredEnergyIsNone() {
        assertThat(Tres.parse("cpu=1,energy=18446744073709551614"))
                .isEqualTo(Tres.parse("cpu=1,energy=-2"))
                .hasToString("cpu=1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"cpu", "cpu=x", "mem=4X", "1=4,2=100", "cpu=999999999999", "cpu=-4", "cpu=1.5", "cpu=1,cpu=2"})
    void refusesWhatIsNoList(String text) {
        assertThatThrownBy(() -> Tres.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void cannotBeMadeUnreadable() {
        assertThatThrownBy(() -> Tres.of(Map.of("", 4L))).hasMessageContaining("needs a name");
    }

    @Property(seed = "1")
    void readsWhatItWrites(@ForAll("counts") Map<String, Long> counts) {
        Tres tres = Tres.of(counts);

        assertThat(Tres.parse(tres.toString()).counts()).isEqualTo(counts);
    }

    @Provide
    Arbitrary<Map<String, Long>> counts() {
        return Arbitraries.maps(
                Arbitraries.of(
                        "cpu", "mem", "node", "billing", "gres/gpu", "gres/gpu:a100_3g.20gb", "license/ansys@db"),
                Arbitraries.longs().between(1, 10_000_000));
    }
}
