package io.sluice.formats.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.Read;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NvidiaSmiTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        busy.xml      | NVIDIA H100 80GB HBM3 100.0 883 81559 696.51 68.0 null 4 0
        query-gpu.csv | NVIDIA H100 80GB HBM3 100.0 883 81559 696.51 68.0 null 4 0
        table.txt     | NVIDIA H100 80GB HBM3 100.0 883 81559 696.0 68.0 null null 0
        """)
    void eachKindOfOutputGivesTheBusyH100(String file, String expected) throws IOException {
        assertThat(own(file)).map(NvidiaSmiTest::words).containsExactly(expected);
    }

    @Test
    void aHeldCardIsIdleWithAProcess() throws IOException {
        NodeSample.Gpu free = own("idle.xml").get(0);
        NodeSample.Gpu held = own("held-idle.xml").get(0);

        assertThat(List.of(free, held))
                .extracting(
                        gpu -> gpu.state().percent(),
                        gpu -> Math.round(gpu.state().watts()),
                        gpu -> gpu.tasks().size())
                .containsExactly(tuple(0.0, 135L, 0), tuple(0.0, 129L, 1));
        assertThat(own("query-gpu-nounits.csv"))
                .hasSize(45)
                .allMatch(gpu -> gpu.index() == 0 && gpu.state().fanPercent() == null)
                .extracting(gpu -> gpu.state().percent())
                .contains(0.0, 100.0);
    }

    @Test
    void bothListsOfProcessesAgree() throws IOException {
        NodeSample.Gpu busy = own("busy.xml").get(0);

        assertThat(NvidiaSmi.tasks(Files.readString(Read.SAMPLES.resolve("nvidia-h100/compute-apps.csv"))))
                .isEqualTo(Map.of(busy.uuid(), busy.tasks()));
        assertThat(busy.tasks()).containsExactly(new NodeSample.Task(619, "python3", "", null, null, 874L));
        assertThat(NvidiaSmi.tasks("gpu_uuid, pid, process_name, used_gpu_memory [MiB]\nGPU-1, 7, ./a,b, 5 MiB\n")
                        .get("GPU-1"))
                .extracting(NodeSample.Task::memoryMib)
                .containsExactly(5L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        telegraf/nvidia-smi-a100-sxm4-v12.xml        | 1 | 4 | NVIDIA A100-SXM4-80GB null 50 81920 67.03
        telegraf/nvidia-smi-tesla-t4.xml             | 1 | 0 | Tesla T4 0.0 1032 15360 26.78
        telegraf/nvidia-smi-rtx-4000-sff-ada-v13.xml | 1 | 0 | NVIDIA RTX 4000 SFF Ada Generation 0.0 3534 20475
        telegraf/nvidia-smi-gtx-1070-ti.xml          | 1 | 0 | GeForce GTX 1070 Ti 0.0 42 4096 null 39.0 100.0 null null
        sonar/nvidia-smi-q.txt                       | 4 | 0 | NVIDIA GeForce RTX 2080 Ti 70.0 10081 11264 191.43 86.0 56.0 32 null
        nvidia-gpu-exporter/h100-mig-query-gpu.csv   | 1 | 0 | NVIDIA H100 80GB HBM3 null 11125 81559 433.78
        nvidia-gpu-exporter/h100-mig-list.txt        | 1 | 4 | NVIDIA H100 80GB HBM3 null
        nvidia-gpu-exporter/h200-query-gpu.csv       | 1 | 0 | NVIDIA H200 100.0 32362 143771 627.4
        nvidia-gpu-exporter/l40s-query-gpu.csv       | 1 | 0 | NVIDIA L40S 9.0 1235 46068 110.23
        """)
    void otherSitesFilesGiveTheirStatedValues(String file, int cards, int slices, String first) throws IOException {
        List<NodeSample.Gpu> gpus = NvidiaSmi.gpus(Files.readString(Read.publicFile(file)));

        assertThat(gpus)
                .hasSize(cards + slices)
                .filteredOn(gpu -> gpu.slice() != null)
                .hasSize(slices)
                .allMatch(slice -> slice.state().percent() == null);
        assertThat(words(gpus.get(0))).startsWith(first);
    }

    @Test
    void aCardWithSlicesIsToldFromTheShortQuery() throws IOException {
        assertThat(NvidiaSmi.hasSlices(Files.readString(Read.publicFile("nvidia-gpu-exporter/h100-mig-query-gpu.csv"))))
                .isTrue();
        assertThat(NvidiaSmi.hasSlices(Files.readString(Read.SAMPLES.resolve("nvidia-h100/query-gpu.csv"))))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[N/A]",
                "N/A",
                "[Not Supported]",
                "[Unknown Error]",
                "[GPU is lost]",
                "ERR!",
                "",
                "-1",
                "4294967295",
                "9223372036854775794"
            })
    void whatIsNoReadingIsUnknown(String cell) {
        assertThat(NvidiaSmi.gpus(
                        "WARNING: infoROM is corrupted\nname, utilization.gpu [%], memory.used [MiB], power.draw [W], temperature.gpu\nx"
                                + (", " + cell).repeat(4)))
                .map(NvidiaSmiTest::words)
                .containsExactly("x" + " null".repeat(8));
    }

    @Property(seed = "6")
    void outputThatIsCutAnywhereIsReadOrRefused(@ForAll @IntRange(max = 27_000) int length) throws IOException {
        for (String file : List.of("busy.xml", "table.txt", "query-gpu.csv")) {
            String whole = Files.readString(Read.SAMPLES.resolve("nvidia-h100/" + file));
            try {
                assertThat(NvidiaSmi.gpus(whole.substring(0, length % whole.length()))
                                .get(0)
                                .state()
                                .percent())
                        .isEqualTo(100);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageContaining("nvidia-smi");
            }
        }
    }

    static String words(NodeSample.Gpu gpu) {
        NodeSample.GpuState state = gpu.state();
        return Stream.of(
                        gpu.model(),
                        state.percent(),
                        state.memoryUsedMib(),
                        state.memoryTotalMib(),
                        state.watts(),
                        state.celsius(),
                        state.fanPercent(),
                        state.throttling(),
                        state.eccErrors())
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    private static List<NodeSample.Gpu> own(String file) throws IOException {
        return NvidiaSmi.gpus(Files.readString(Read.SAMPLES.resolve("nvidia-h100/" + file)));
    }
}
