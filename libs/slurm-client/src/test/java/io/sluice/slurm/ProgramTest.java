package io.sluice.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgramTest {
    @Test
    void aProgramThatHangsIsEndedWithItsChildren() {
        assertThatThrownBy(() -> Program.text(
                        "sacct",
                        new ProcessBuilder("sh", "-c", "echo half; sleep 600; echo rest"),
                        Duration.ofMillis(300)))
                .hasMessageStartingWith("sacct did not finish within");
    }

    @Test
    void halfAListingNeverReachesItsEnd() {
        List<String> whole = new ArrayList<>();

        assertThatThrownBy(() -> Program.run(
                        "sacctmgr",
                        new ProcessBuilder("sh", "-c", "echo half; echo 'connection refused' >&2; exit 1"),
                        Duration.ofMinutes(1),
                        out -> whole.add(new String(out.readAllBytes(), UTF_8))))
                .hasMessage("sacctmgr failed with status 1: connection refused");
        assertThat(whole).isEmpty();
    }

    @Test
    void sluicesSecretsStayBehind() throws IOException {
        ProcessBuilder builder = new ProcessBuilder("env");
        builder.environment().putAll(Map.of("SLUICE_DB_PASSWORD", "secret", "SLURM_CONF", "/etc/x"));

        assertThat(Program.text("env", builder, Duration.ofMinutes(1)))
                .contains("SLURM_CONF=/etc/x")
                .doesNotContain("SLUICE_");
    }
}
