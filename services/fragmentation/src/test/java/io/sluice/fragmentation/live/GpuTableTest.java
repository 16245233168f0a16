package io.sluice.fragmentation.live;

import static io.sluice.fragmentation.Sample.node;
import static io.sluice.fragmentation.Sample.nodes;
import static io.sluice.fragmentation.Sample.using;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.formats.NodeDraft;
import io.sluice.fragmentation.Sample;
import io.sluice.fragmentation.stranding.Stranding;
import io.sluice.fragmentation.stranding.Survey;
import io.sluice.kit.ledger.Dimension;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuTableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node      | n1 4=1+1+2+0 CPUS; n2 2=1+0+0+1 null
            gpu-type  | a100 4=1+0+2+1 CPUS; t4 2=1+1+0+0 null
            partition | gpu 6=2+1+2+1 CPUS; long 4=1+1+2+0 CPUS
            cluster   | 6=2+1+2+1 CPUS
            """)
    void everyGroupingAddsUpToTheSameTotal(String by, String rows) {
        NodeDraft mixed = using(node("n1", 8, 64_000, "gpu:a100:2,gpu:t4:2"), 7, 1000, "gpu:t4:1");
        mixed.partitions = List.of("gpu", "long");
        NodeDraft drained = using(node("n2", 8, 64_000, "gpu:a100:2"), 8, 1000, "gpu:a100:1");
        drained.states = "MIXED+DRAIN";
        GpuTable table = new GpuTable(Dimension.listed(by, GpuTable.DIMENSIONS, Dimension.NODE), null, null);

        table.add(
                "lab",
                false,
                new Survey(nodes(mixed, drained, node("c1", 8, 1, "")), Map.of(), List.of(), Sample.NO_JOBS),
                run -> true);

        assertThat(table.report().rows()).map(GpuTableTest::brief).containsExactly(rows.split("; "));
        assertThat(table.report().total()).isEqualTo(new GpuTable.GpuTotal(6, 2, 1, 2, 1, new BigDecimal("0.00")));
    }

    private static String brief(GpuTable.GpuRow row) {
        Stranding gpus = row.gpus();
        return Stream.of(row.node(), row.partition(), row.gpuType())
                        .filter(Objects::nonNull)
                        .map(name -> name + " ")
                        .collect(Collectors.joining())
                + "%d=%d+%d+%d+%d %s"
                        .formatted(
                                gpus.total(),
                                gpus.allocated(),
                                gpus.free(),
                                gpus.stranded(),
                                gpus.unavailable(),
                                gpus.cause());
    }
}
