package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The demo, started in the foreground on a new folder, as the README does it. */
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class DemoIT {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    static Product sluice;
    static Process demo;
    static String welcome;
    private static Path said;

    @BeforeAll
    static void start() throws IOException {
        sluice = Product.in(folder.resolve("data"));
        said = folder.resolve("said");
        List<String> command = new ArrayList<>(List.of("setsid", "env", "--default-signal=INT"));
        command.addAll(sluice.command("demo", "--port=" + sluice.port()));
        demo = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(said.toFile())
                .start();
        await().atMost(Duration.ofMinutes(6))
                .until(() -> !demo.isAlive() || Files.readString(said).contains("Ctrl-C"));
        welcome = Files.readString(said);
        assertThat(welcome).contains(sluice.address(), "simulated", "student");
    }

    @AfterAll
    static void stop() {
        sluice.run("down").ok();
    }

    @Test
    void everyPartHasSomethingToShow() {
        String token = sluice.adminToken();
        assertThat(sluice.get("usage", token).at("/total/runs").asInt()).isBetween(30_000, 50_000);
        assertThat(rows(sluice.get("budgets", token), "account", "state"))
                .contains("thesis open", "grant-protein exhausted");
        assertThat(rows(sluice.get("periods", token), "state")).containsExactly("draft", "issued", "issued", "issued");
        await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> {
            assertThat(rows(sluice.get("gpus", token), "node", "stranded", "cause"))
                    .contains("volta13 3 cpus", "ampere03 3 memory");
            assertThat(rows(sluice.get("queue?user=sim-student", token), "state"))
                    .contains("RUNNING", "PENDING");
            // The resolved ones are of samples that came late.
            assertThat(rows(sluice.get("violations?rule=idle-gpu&limit=1000", token), "state"))
                    .contains("resolved")
                    .containsAnyOf("open", "urgent");
            assertThat(rows(sluice.get("notify/messages", token), "target", "delivered"))
                    .contains("hpc-chat true");
            assertThat(said).content().contains("#hpc-chat", "volta07 is down");
        });
    }

    @Nested
    @Order(1)
    class Pages extends DashboardChecks {}

    @Nested
    @Order(2)
    class Lifecycle extends LifecycleChecks {}
}
