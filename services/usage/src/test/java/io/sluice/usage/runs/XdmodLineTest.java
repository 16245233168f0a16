package io.sluice.usage.runs;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Read;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XdmodLineTest {
    @Test
    void hasTheShreddersFieldsWhateverTheName() {
        assertThat(XdmodLine.of(run("7_2", "a|b\r\n8|c")))
                .isEqualTo(
                        "7_2|9|iris|gpu|normal|bio|bio||ana||2025-01-01T00:00:00|Unknown|2025-01-01T00:01:00|2025-01-02T01:01:00|1-00:00:00||TIMEOUT"
                                + "|2|8|4|2048M|cpu=4,mem=2048M|cpu=8,gres/gpu=3,gres/gpu:a100=1,gres/gpu:v100=2|UNLIMITED|n[1-2]|a_b__8_c\n");
    }

    @ParameterizedTest
    @CsvSource({"'', 9", "7_2, 7_2", "8+1, 9", "7_[2-5], 9"})
    void aRunIsOneJobOfItsOwn(String label, String id) {
        assertThat(XdmodLine.of(run(label, "x"))).startsWith(id + "|9|");
    }

    @Test
    void xdmodsOwnSampleComesBackAsItWas() throws IOException {
        List<String> lines = Files.readAllLines(Read.publicFile("xdmod/accounting-logs.log")).stream()
                .filter(line -> line.contains("cpu="))
                .toList();
        String header =
                "JobID|JobIDRaw|Cluster|Partition|QOS|Account|Group|GID|User|UID|Submit|Eligible|Start|End|Elapsed|ExitCode|State"
                        + "|NNodes|NCPUS|ReqCPUS|ReqMem|ReqTRES|AllocTRES|Timelimit|NodeList|JobName\n";

        assertThat(Read.text(header + String.join("\n", lines) + "\n").runs())
                .map(run -> kept(XdmodLine.of(run)))
                .containsExactlyInAnyOrderElementsOf(
                        lines.stream().map(XdmodLineTest::kept).toList());
    }

    private static List<String> kept(String line) {
        String[] fields = line.strip().replaceFirst(" by \\d+", "").split("\\|");
        return IntStream.of(0, 1, 3, 4, 5, 8, 10, 11, 12, 13, 14, 16, 17, 18, 19, 23, 24, 25)
                .mapToObj(i -> fields[i])
                .toList();
    }

    private static Run run(String label, String name) {
        long submit = 1_735_689_600;
        return new Run(
                "iris",
                9,
                submit,
                label,
                name,
                "ana",
                "bio",
                "gpu",
                "normal",
                RunState.TIMEOUT,
                null,
                submit + 60,
                submit + 90_060,
                86_400,
                null,
                "n[1-2]",
                Tres.parse("cpu=4,mem=2G"),
                Tres.parse("cpu=8,gres/gpu:a100=1,gres/gpu:v100=2"),
                false,
                Run.Source.ACCOUNTING,
                submit + 90_060,
                null,
                Extras.NONE);
    }
}
