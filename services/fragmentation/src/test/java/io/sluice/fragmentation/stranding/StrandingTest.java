package io.sluice.fragmentation.stranding;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.ClusterFact;
import io.sluice.site.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrandingTest {
    private static final Site.Fragmentation SMALLEST = new Site.Fragmentation(1, 1024, Duration.ZERO);

    @ParameterizedTest
    @CsvSource({
        "ALLOCATED, 8, 23200, 1, 0, 3, 0, CPUS",
        "MIXED,     6, 23200, 1, 2, 1, 0, CPUS",
        "MIXED,     1, 64000, 1, 0, 3, 0, MEMORY",
        "MIXED,     5, 23200, 1, 3, 0, 0,",
        "ALLOCATED, 8, 64000, 4, 0, 0, 0,",
        "IDLE,      0,     0, 0, 4, 0, 0,",
        "DRAIN,     8, 23200, 1, 0, 0, 3,"
    })
    void dividesANodeOfEightCpusAndFourGpus(
            String state,
            int cpus,
            long mib,
            int gpus,
            int free,
            int stranded,
            int unavailable,
            Stranding.Cause cause) {
        assertThat(Stranding.of(node(state, cpus, mib, gpus), SMALLEST))
                .isEqualTo(new Stranding(4, gpus, free, stranded, unavailable, cause));
    }

    @Property(seed = "11")
    void thePartsAddUp(
            @ForAll boolean down,
            @ForAll @IntRange(max = 10) int cpus,
            @ForAll @LongRange(max = 70_000) long mib,
            @ForAll @IntRange(max = 5) int gpus) {
        Stranding node = Stranding.of(node(down ? "DOWN" : "MIXED", cpus, mib, gpus), SMALLEST);

        assertThat(List.of(node.allocated(), node.free(), node.stranded(), node.unavailable()))
                .allMatch(part -> part >= 0);
        assertThat(node.allocated() + node.free() + node.stranded() + node.unavailable())
                .isEqualTo(4);
        assertThat(node.cause() != null).isEqualTo(node.stranded() > 0);
    }

    private static ClusterFact.Node node(String state, int cpus, long mib, int gpus) {
        return new ClusterFact.Node(
                "lab",
                "small01",
                List.of(state),
                "",
                List.of("gpu"),
                8,
                0,
                cpus,
                64_000,
                0,
                mib,
                new TreeMap<>(Map.of("gtx1080ti", 4, "1g.10gb", 7)),
                new TreeMap<>(Map.of("gtx1080ti", gpus, "1g.10gb", 2)),
                List.of());
    }
}
