package io.sluice.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Starts child processes, starts again those that die, and stops them all on {@link #close()}. */
public final class Children implements AutoCloseable {
    private static final Duration START_PATIENCE = Duration.ofMinutes(10);
    private static final long MAX_LOG_BYTES = 64 << 20;
    private static final int LOG_LINES_SHOWN = 4;

    private record Child(ProcessBuilder command, Process process) {}

    private final DataFolder data;
    private final Processes processes;
    private final Map<String, Child> children = new ConcurrentHashMap<>();
    private boolean closed;

    public Children(DataFolder data) {
        this.data = data;
        this.processes = new Processes(data);
    }

    public DataFolder data() {
        return data;
    }

    /** Secrets belong in the environment or a file: any user of the host can read a command. */
    void start(String name, List<String> command, Map<String, String> environment) throws IOException {
        Path log = data.log(name);
        if (Files.exists(log) && Files.size(log) > MAX_LOG_BYTES) {
            Files.move(log, data.log(name + ".old"), StandardCopyOption.REPLACE_EXISTING);
        }
        ProcessBuilder builder = detached(command, log).directory(data.root().toFile());
        builder.environment().putAll(environment);
        launch(name, builder);
    }

    /** Runs a step of a server's set-up to its end. */
    void run(String name, List<String> command, Map<String, String> environment)
            throws IOException, InterruptedException {
        String step = name + "-setup";
        start(step, command, environment);
        int status = requireNonNull(children.remove(step)).process().waitFor();
        processes.erase(step);
        if (status != 0) {
            throw failed(step);
        }
    }

    /** Waits for a child to be ready, but not for one that has died. */
    void await(String name, BooleanSupplier ready) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_PATIENCE);
        while (!ready.getAsBoolean()) {
            requireOpen();
            if (!requireNonNull(children.get(name)).process().isAlive()
                    || Instant.now().isAfter(deadline)) {
                throw failed(name);
            }
            Thread.sleep(100);
        }
    }

    /** Returns the names of those that it started again. */
    List<String> restartDead() throws IOException {
        List<String> restarted = new ArrayList<>();
        for (Map.Entry<String, Child> child : children.entrySet()) {
            if (!child.getValue().process().isAlive()) {
                launch(child.getKey(), child.getValue().command());
                restarted.add(child.getKey());
            }
        }
        return restarted;
    }

    @Override
    public void close() throws IOException {
        synchronized (this) {
            closed = true;
        }
        try {
            processes.stopChildren();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** In a session of its own, so that Ctrl-C reaches only the launcher, which stops things in order. */
    static ProcessBuilder detached(List<String> command, Path log) {
        return new ProcessBuilder(
                        Stream.concat(Stream.of("setsid"), command.stream()).toList())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    }

    synchronized void requireOpen() {
        if (closed) {
            throw new Failure("stopped");
        }
    }

    private synchronized void launch(String name, ProcessBuilder command) throws IOException {
        requireOpen();
        Process process = command.start();
        children.put(name, new Child(command, process));
        processes.record(name, process.toHandle());
    }

    private Failure failed(String name) throws IOException {
        List<String> lines = new String(Files.readAllBytes(data.log(name)), UTF_8)
                .lines()
                .filter(line -> !line.startsWith("\t"))
                .toList();
        return new Failure(name + " did not start; " + data.log(name) + " ends with:\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
    }
}
