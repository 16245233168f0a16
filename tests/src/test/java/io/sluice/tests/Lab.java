package io.sluice.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A real Slurm on this host, from tools/slurm-lab. */
final class Lab implements AutoCloseable {
    private static final String SCRIPT =
            Product.ROOT.resolve("tools/slurm-lab/slurm-lab").toString();

    private final FileChannel turn;
    private final Path folder;
    private final Map<String, String> environment =
            new HashMap<>(Map.of("SLURM_LAB_PORT", "16817", "SLURM_LAB_DB_PORT", "23306"));

    /** Waits until no other test has one. Its users must be able to enter the folder, so it is not one of JUnit's. */
    Lab() throws IOException {
        turn = FileChannel.open(
                Product.ROOT.resolve("tests/target/lab.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        turn.lock();
        folder = Files.createTempDirectory("sluice-lab");
    }

    /** The controller forgets a job ten seconds after its end. */
    void up() throws IOException {
        up(Map.of("MinJobAge=.*", "MinJobAge=10"));
    }

    /** With lines of its settings replaced. */
    void up(Map<String, String> replacements) throws IOException {
        run(SCRIPT, "up", folder.toString());
        run(SCRIPT, "env", folder.toString())
                .lines()
                .map(line -> line.substring("export ".length()).split("=", 2))
                .forEach(pair -> environment.put(pair[0], pair[1]));
        configure(replacements);
    }

    /** Replaces lines of slurm.conf and slurmdbd.conf, and starts the daemons again. */
    void configure(Map<String, String> replacements) throws IOException {
        run(SCRIPT, "down", folder.toString());
        for (String name : List.of("slurm.conf", "slurmdbd.conf")) {
            Path file = folder.resolve("etc").resolve(name);
            for (Map.Entry<String, String> line : replacements.entrySet()) {
                Files.writeString(
                        file, Files.readString(file).replaceFirst("(?m)^" + line.getKey() + "$", line.getValue()));
            }
        }
        run(SCRIPT, "up", folder.toString());
    }

    /** What a shell needs for Slurm's commands to find it. */
    Map<String, String> shell() {
        return Map.of("SLURM_CONF", environment.get("SLURM_CONF"));
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    /** Changes slurmdbd's table of jobs behind its back. */
    void updateJobs(String change) {
        run(
                "mariadb",
                "--no-defaults",
                "--socket=" + folder.resolve("db/socket"),
                "--execute=update slurm_acct_db.lab_job_table " + change);
    }

    /** The start of a site's file, which lines of sources complete. */
    static final String YAML = """
            clusters:
              - name: lab
                half-life: 0
                poll: 1s
                accounting-poll: 2s
            """;

    String slurmrestd(String user) {
        return "    slurmrestd: {url: '%s', user: %s, token-command: 'SLURM_CONF=%s scontrol token username=%2$s lifespan=40'}%n"
                .formatted(environment.get("SLURM_REST_URL"), user, environment.get("SLURM_CONF"));
    }

    String commands() {
        return "    commands: {slurm-conf: '%s'}%n".formatted(environment.get("SLURM_CONF"));
    }

    String run(String... command) {
        return Shell.run(environment, "", List.of(command)).ok();
    }

    /** Returns the job's id. */
    String submit(String user, int seconds, String... options) {
        return script(user, "--wrap=sleep " + seconds, options);
    }

    String script(String user, String wrap, String... options) {
        return run(Stream.concat(
                                Stream.of(
                                        "runuser",
                                        "-u",
                                        user,
                                        "--",
                                        "sbatch",
                                        "--parsable",
                                        "-D",
                                        folder.resolve("jobs").toString(),
                                        wrap),
                                Stream.of(options))
                        .toArray(String[]::new))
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
    public void close() throws IOException {
        try (turn) {
            run(SCRIPT, "down", folder.toString());
            run("rm", "-r", folder.toString());
        }
    }
}
