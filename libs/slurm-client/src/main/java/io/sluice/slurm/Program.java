package io.sluice.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs another program with a time limit, and hands on its output as it comes. */
public final class Program {
    /** Reads the output, whose end it reaches only if the program has succeeded. */
    public interface Output {
        void read(InputStream out) throws IOException;
    }

    private static final int MAX_ERROR_BYTES = 4096;

    private final String name;
    private final Duration patience;
    private final Process process;
    private final CompletableFuture<String> errors = new CompletableFuture<>();
    private volatile boolean timedOut;

    private Program(String name, ProcessBuilder builder, Duration patience) throws IOException {
        this.name = name;
        this.patience = patience;
        // Sluice's own secrets are in these.
        builder.environment().keySet().removeIf(variable -> variable.matches("(SLUICE|KAFKA)_.*"));
        try {
            this.process = builder.redirectInput(new File("/dev/null")).start();
        } catch (IOException e) {
            throw new IOException(
                    "cannot run " + name + ": "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    /** Throws {@link IOException} with the program's last words if it fails. */
    public static void run(String name, ProcessBuilder builder, Duration patience, Output output) throws IOException {
        new Program(name, builder, patience).feed(output);
    }

    public static String text(String name, ProcessBuilder builder, Duration patience) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        run(name, builder, patience, out -> out.transferTo(text));
        return text.toString(UTF_8);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it only ends the process
    private void feed(Output output) throws IOException {
        Thread.ofPlatform().name(name).daemon().start(this::readErrors);
        process.onExit().orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS).whenComplete((done, late) -> {
            if (late != null) {
                timedOut = true;
                kill();
            }
        });
        try (InputStream out = new Checked(process.getInputStream())) {
            output.read(out);
            out.transferTo(OutputStream.nullOutputStream());
        } finally {
            kill();
        }
    }

    private void kill() {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private void readErrors() {
        try (InputStream in = process.getErrorStream()) {
            String said = new String(in.readNBytes(MAX_ERROR_BYTES), UTF_8);
            errors.complete(said.lines()
                    .filter(line -> !line.isBlank())
                    .reduce("", (earlier, last) -> last)
                    .strip());
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            errors.complete("");
        }
    }

    private void requireSuccess() throws IOException {
        int status = process.onExit().join().exitValue();
        if (timedOut) {
            throw new IOException(name + " did not finish within " + patience.toSeconds() + " s");
        }
        if (status != 0) {
            String said = errors.completeOnTimeout("", 1, TimeUnit.SECONDS).join();
            throw new IOException(name + " failed with status " + status + (said.isEmpty() ? "" : ": " + said));
        }
    }

    /** Half a listing must never pass for a whole one. */
    private final class Checked extends InputStream {
        private final InputStream out;

        Checked(InputStream out) {
            this.out = out;
        }

        @Override
        public int read() throws IOException {
            return checked(out.read());
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            return checked(out.read(buffer, offset, length));
        }

        @Override
        public void close() throws IOException {
            out.close();
        }

        private int checked(int result) throws IOException {
            if (result < 0) {
                requireSuccess();
            }
            return result;
        }
    }
}
