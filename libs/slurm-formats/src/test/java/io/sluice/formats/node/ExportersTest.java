package io.sluice.formats.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.Read;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        datadog/dcgm-t4.prom                        | 0 null Tesla T4 0.0 0 15109 8.969 25.0 null null null
        dcgm-exporter/dcgm-blank-value.prom         | 0 null  null null null null null null null null
        dcgm-exporter-princeton/dcgm-mig-jobid.prom | 0.7 51234567 NVIDIA A100 80GB PCIe null 8543 null null null null null null
        """)
    void otherSitesFilesGiveTheirStatedValues(String file, String last) throws IOException {
        assertThat(words(Files.readString(Read.publicFile(file)))).last().isEqualTo(last);
    }

    @Test
    void markersSharedCardsAndSlicesCountOnceOrNotAtAll() {
        assertThat(words("""
        # HELP DCGM_FI_DEV_GPU_UTIL GPU utilization (in %).
        DCGM_FI_DEV_GPU_UTIL{gpu="0",modelName="a}, b=\\"c\\"",hpc_job="7"} 80 1700000000000
        DCGM_FI_DEV_GPU_TEMP{gpu="0",hpc_job="7"} 9223372036854775794
        DCGM_FI_DEV_ECC_DBE_VOL_TOTAL{gpu="0",hpc_job="7"} 2147483634
        DCGM_FI_DEV_POWER_USAGE{gpu="0",hpc_job="7"} 1.40737488355328e+14
        DCGM_FI_DEV_POWER_USAGE{gpu="1",hpc_job="8"} 100
        DCGM_FI_DEV_POWER_USAGE{gpu="1",hpc_job="9"} 100
        DCGM_FI_DEV_GPU_UTIL{gpu="1",hpc_job="9"} NaN
        DCGM_FI_DEV_POWER_USAGE{gpu="2",GPU_I_ID="1",hpc_job="10"} 200
        DCGM_FI_DEV_POWER_USAGE{gpu="2",GPU_I_ID="2"} 200
        DCGM_FI_DEV_GPU_UTIL{gpu="2",GPU_I_ID="2"} 0
        DCGM_FI_PROF_GR_ENGINE_ACTIVE{gpu="2",GPU_I_ID="1",hpc_job="10"} 0.5
        """))
                .map(row -> row.replaceFirst("( null)+$", ""))
                .containsExactly(
                        "0 7 a}, b=\\\"c\\\" 80.0",
                        "1 null  null null null 100.0",
                        "2 null  null null null 200.0",
                        "2.1 10  50.0",
                        "2.2 null ");
    }

    @Test
    void readsTheNode() {
        assertThat(Exporters.host("""
        node_cpu_seconds_total{cpu="0",mode="idle"} 900
        node_cpu_seconds_total{cpu="0",mode="user"} 10.5
        node_cpu_seconds_total{cpu="1",mode="system"} 2
        node_load1 0.5
        node_load15 9
        node_memory_MemTotal_bytes 2.147483648e+09
        node_memory_MemAvailable_bytes 1.073741824e+09
        node_filesystem_size_bytes{mountpoint="/"} 10485760
        node_filesystem_size_bytes{mountpoint="/t"} 1
        node_filesystem_free_bytes{mountpoint="/"} 3145728
        node_rapl_package_joules_total{index="0"} 77
        """, "/tmp"))
                .isEqualTo(new Sampler.HostCounters(
                        new NodeSample.Host(2L, null, 0.5, 1024L, 2048L, 7L, 10L, null),
                        Map.of("", 12.5),
                        Map.of("node_rapl_package_joules_total0", 77.0)));
        assertThatIllegalArgumentException().isThrownBy(() -> Exporters.host("<html>", "/"));
    }

    private static List<String> words(String text) {
        return Exporters.gpus(text).stream()
                .map(gpu -> gpu.label() + " " + gpu.job() + " " + NvidiaSmiTest.words(gpu))
                .toList();
    }
}
