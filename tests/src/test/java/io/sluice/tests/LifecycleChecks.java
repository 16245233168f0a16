package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starting and stopping, on the embedded servers. */
class LifecycleIT {
    @TempDir
    Path folder;

    private final LocalDate yesterday = LocalDate.now(ZoneOffset.UTC).minusDays(1);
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
    void theDemoStartsStopsAndKeepsItsState() throws Exception {
        Path said = folder.resolve("said");
        List<String> command = new ArrayList<>(List.of("setsid", "env", "--default-signal=INT"));
        command.addAll(sluice.command("demo", "--port=" + sluice.port()));
        Process demo = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(said.toFile())
                .start();
        await().atMost(Duration.ofMinutes(6))
                .until(() -> !demo.isAlive() || Files.readString(said).contains("Ctrl-C"));
        assertThat(said).content().contains("http://127.0.0.1:" + sluice.port(), "simulated", "student");
        everyPartHasSomethingToShow(said);
        List<String> past = pastUsage();
        assertThat(sluice.run("demo", "--detach").err()).contains("already up");
        assertThat(sluice.run("up").err()).contains("holds the demo's simulated data");
        theServersAreClosedToOtherUsers();
        sluice.run(
                        "import",
                        "--cluster=kept",
                        Product.ROOT
                                .resolve("tests/samples/pitfalls/05-requeued-runs.txt")
                                .toString())
                .ok();

        List<ProcessHandle> all = everyProcess();
        Shell.run(Map.of(), "", List.of("bash", "-c", "kill -INT -- -" + demo.pid()))
                .ok();
        assertThat(demo.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertAllEnded(all);
        assertThat(sluice.run("status").err()).contains("not running");

        sluice.run("demo", "--detach").ok();
        assertThat(pastUsage()).isEqualTo(past);
        assertThat(rows(sluice.json("usage"), "cluster", "runs")).hasSize(3).contains("kept 3");
        assertThat(sluice.json("reconcile --cluster=research").path("rows")).isEmpty();
        assertThat(rows(sluice.json("budgets"), "account")).hasSize(4);

        for (String name : List.of("postgresql", "kafka", "keycloak")) {
            sluice.processes().get(name).destroyForcibly();
        }
        await().atMost(Duration.ofMinutes(2)).until(() -> sluice.run("status").status() == 0);
        sluice.run(
                        "import",
                        "--cluster=later",
                        Product.ROOT
                                .resolve("tests/samples/pitfalls/05-requeued-runs.txt")
                                .toString())
                .ok();
        assertThat(rows(sluice.json("usage"), "cluster", "runs")).contains("kept 3", "later 3");
        assertThat(pastUsage()).isEqualTo(past);

        all = everyProcess();
        sluice.processes().get("launcher").destroyForcibly();
        sluice.run("down").ok();
        assertAllEnded(all);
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

    private void everyPartHasSomethingToShow(Path said) {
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
        for (String plan : rows(sluice.get("plans", token), "id")) {
            assertThat(sluice.run("apply", plan).ok()).contains("is applied");
        }
    }

    private List<String> pastUsage() {
        return rows(sluice.json("usage --cluster=research --to=" + yesterday), "runs", "cpuSeconds", "gpuSeconds");
    }

    private void theServersAreClosedToOtherUsers() throws Exception {
        assertThat(Files.getPosixFilePermissions(sluice.data()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        String database = "jdbc:postgresql://127.0.0.1:" + (sluice.port() + 4) + "/postgres";
        assertThatThrownBy(() ->
                        DriverManager.getConnection(database, "sluice", "guess").close())
                .hasMessageContaining("password authentication failed");
        try (Connection connection = DriverManager.getConnection(
                        database, "sluice", Files.readString(sluice.data().resolve("secrets/postgresql")));
                PreparedStatement show = connection.prepareStatement("show fsync");
                ResultSet fsync = show.executeQuery()) {
            assertThat(fsync.next()).isTrue();
            assertThat(fsync.getString(1)).isEqualTo("on");
        }
        for (String secret :
                List.of("postgresql", "kafka", "keycloak", "sluice-service", "sluice-gateway", "simulator")) {
            String value = Files.readString(sluice.data().resolve("secrets/" + secret));
            assertThat(everyProcess())
                    .noneMatch(
                            process -> process.info().commandLine().orElse("").contains(value));
        }
    }

    private List<ProcessHandle> everyProcess() throws IOException {
        assertThat(sluice.processes()).containsOnlyKeys("launcher", "kafka", "postgresql", "keycloak", "standalone");
        ProcessHandle launcher = sluice.processes().get("launcher");
        return Stream.concat(Stream.of(launcher), launcher.descendants()).toList();
    }

    /** A process that has ended and awaits its parent has no command any more. */
    private static void assertAllEnded(List<ProcessHandle> processes) {
        assertThat(processes)
                .noneMatch(
                        process -> process.isAlive() && process.info().command().isPresent());
    }
}
