package io.sluice.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A real Slurm on this host, from tools/slurm-lab. */
final class Lab implements AutoCloseable {
    private static final String SCRIPT =
            Product.ROOT.resolve("tools/slurm-lab/slurm-lab").toString();

    private final Path folder;
    private final Map<String, String> environment =
            new HashMap<>(Map.of("SLURM_LAB_PORT", "16817", "SLURM_LAB_DB_PORT", "23306"));

    /** Its users must be able to enter the folder, so it is not one of JUnit's. */
    Lab() throws IOException {
        folder = Files.createTempDirectory("sluice-lab");
    }

    void up() throws IOException {
        run(SCRIPT, "up", folder.toString());
        run(SCRIPT, "env", folder.toString())
                .lines()
                .map(line -> line.substring("export ".length()).split("=", 2))
                .forEach(pair -> environment.put(pair[0], pair[1]));
        Files.writeString(folder.resolve("token"), environment.get("SLURM_REST_JWT"));
    }

    /** The part of a site's file that names it. */
    String yaml() {
        return """
                clusters:
                  - name: lab
                    half-life: 0
                    slurmrestd: {url: "%s", user: root, token-file: "%s", poll: 1s, accounting-poll: 2s, history: 3d}
                """.formatted(environment.get("SLURM_REST_URL"), folder.resolve("token"));
    }

    String run(String... command) {
        return Shell.run(environment, "", List.of(command)).ok();
    }

    /** Returns the job's id. */
    String submit(String user, String option) {
        return run(
                        "runuser",
                        "-u",
                        user,
                        "--",
                        "sbatch",
                        "--parsable",
                        "-D",
                        folder.resolve("jobs").toString(),
                        option,
                        "--wrap=sleep 1")
                .strip();
    }

    /** Runs the whole workload, and holds it at its busiest while the check runs. */
    void workload(Runnable atPeak) throws IOException {
        Path held = folder.resolve("held");
        Map<String, String> holding = new HashMap<>(environment);
        holding.put("SLURM_LAB_AT_PEAK", "touch " + held + "; while [ -e " + held + " ]; do sleep 0.2; done");
        CompletableFuture<Shell.Result> workload = CompletableFuture.supplyAsync(
                () -> Shell.run(holding, "", List.of(SCRIPT, "workload", folder.toString())));
        await().atMost(Duration.ofMinutes(5)).until(() -> Files.exists(held) || workload.isDone());
        try {
            assertThat(workload).isNotDone();
            atPeak.run();
        } finally {
            Files.deleteIfExists(held);
            workload.join().ok();
        }
    }

    @Override
    public void close() {
        run(SCRIPT, "down", folder.toString());
        run("rm", "-r", folder.toString());
    }
}
