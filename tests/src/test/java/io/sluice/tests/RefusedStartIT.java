package io.sluice.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What keeps Sluice from starting is named, and leaves nothing running. */
class RefusedStartIT {
    @TempDir
    Path folder;

    private Product sluice;

    @BeforeEach
    void choosePorts() {
        sluice = Product.in(folder.resolve("data"));
    }

    @AfterEach
    void stop() {
        sluice.run("down").ok();
    }

    @Test
    void aTakenPortIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(sluice.port() + 2, 1, InetAddress.getLoopbackAddress())) {
            Shell.Result result = sluice.run("up", "--detach", "--port=" + sluice.port());

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("sluice: port " + taken.getLocalPort() + ", for Kafka, is taken");
            assertThat(sluice.processes()).isEmpty();
        }
    }

    @Test
    void aWrongKeyIsRefusedBeforeAnythingIsMade() throws IOException {
        Path site = Files.writeString(folder.resolve("site.yaml"), "timezone: UTC\nbiling:\n");

        Shell.Result result = sluice.run("up", "--config=" + site);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).startsWith("sluice: " + site + ":2: unknown key 'biling'");
        assertThat(sluice.data()).doesNotExist();
    }
}
