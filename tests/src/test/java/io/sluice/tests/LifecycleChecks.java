package io.sluice.tests;

import static io.sluice.tests.DemoIT.demo;
import static io.sluice.tests.DemoIT.sluice;
import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Stopping, starting again, and killed servers. It ends the demo, so it runs last. A part of {@link DemoIT}. */
abstract class LifecycleChecks {
    private final LocalDate yesterday = LocalDate.now(ZoneOffset.UTC).minusDays(1);

    @Test
    void theDemoStopsStartsAndKeepsItsState() throws Exception {
        for (String plan : rows(sluice.json("plan"), "id")) {
            assertThat(sluice.run("apply", plan).ok()).contains("is applied");
        }
        List<String> budgets = rows(sluice.json("budgets"), "account");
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
        assertThat(rows(sluice.json("budgets"), "account")).isEqualTo(budgets);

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
