package io.sluice.fragmentation.stranding;

import static io.sluice.fragmentation.Sample.node;
import static io.sluice.fragmentation.Sample.nodes;
import static io.sluice.fragmentation.Sample.using;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.formats.NodeDraft;
import io.sluice.fragmentation.Sample;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrandingTest {
    @ParameterizedTest
    @CsvSource({
        "ALLOCATED, 8, 23200, 1, 0, 3, 0, CPUS",
        "MIXED,     6, 23200, 1, 2, 1, 0, CPUS",
        "MIXED,     1, 64000, 1, 0, 3, 0, MEMORY",
        "MIXED,     5, 23200, 1, 3, 0, 0,",
        "ALLOCATED, 8, 64000, 4, 0, 0, 0,",
        "IDLE,      0,     0, 0, 4, 0, 0,",
        "DRAIN,     8, 23200, 1, 0, 0, 3,",
        "IDLE+RESERVED, 0, 0, 0, 0, 0, 4,"
    })
    void dividesANodeOfEightCpusFourCardsAndSomeSlices(
            String state,
            int cpus,
            long mib,
            int gpus,
            int free,
            int stranded,
            int unavailable,
            Stranding.Cause cause) {
        assertThat(divide(state, cpus, mib, gpus))
                .isEqualTo(new Stranding(4, gpus, free, stranded, unavailable, cause));
    }

    @Property(seed = "11")
    void thePartsAddUp(
            @ForAll boolean down,
            @ForAll @IntRange(max = 10) int cpus,
            @ForAll @LongRange(max = 70_000) long mib,
            @ForAll @IntRange(max = 5) int gpus) {
        Stranding node = divide(down ? "DOWN" : "MIXED", cpus, mib, gpus);

        assertThat(List.of(node.allocated(), node.free(), node.stranded(), node.unavailable()))
                .allMatch(part -> part >= 0);
        assertThat(node.allocated() + node.free() + node.stranded() + node.unavailable())
                .isEqualTo(4);
        assertThat(node.cause() != null).isEqualTo(node.stranded() > 0);
    }

    private static Stranding divide(String state, int cpus, long mib, int gpus) {
        NodeDraft node = using(
                node("small01", 8, 64_000, "gpu:gtx1080ti:4,gpu:1g.10gb:7"),
                cpus,
                mib,
                "gpu:1g.10gb:2,gpu:gtx1080ti:" + gpus);
        node.states = state;
        return new Survey(nodes(node), Map.of(), List.of(), Sample.NO_JOBS)
                .nodes()
                .get(0)
                .gpus();
    }
}
