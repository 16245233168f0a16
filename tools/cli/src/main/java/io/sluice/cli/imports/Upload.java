package io.sluice.cli.imports;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Sends one file to the API, and waits until every service has it. On a terminal it shows both as progress bars. */
public final class Upload {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int MIB = 1 << 20;

    /** Bars only flicker for a file that is in within a moment. */
    private static final long LEAST_BYTES_FOR_BARS = 100_000;

    private final Api api;
    private final Path file;
    private final boolean showsBars;

    public Upload(Api api, Path file) throws IOException {
        this.api = api;
        this.file = file;
        this.showsBars = Boolean.getBoolean("sluice.terminal") && Files.size(file) >= LEAST_BYTES_FOR_BARS;
    }

    /** Returns the API's answer, once Kafka has the file's records. */
    public JsonNode send(Map<String, String> parameters) throws IOException {
        try (InputStream plain = ImportCommand.open(file);
                InputStream in = showsBars
                        ? ProgressBar.wrap(
                                plain, bar("reading", Files.size(file)).setUnit("MiB", MIB))
                        : plain) {
            return api.call("POST", "imports", parameters, new Http.Body("application/octet-stream", in));
        }
    }

    /** Gives up, and names the services that are behind, when none has moved for a while. */
    public void await(JsonNode sent) throws IOException, InterruptedException {
        try (ProgressBar bar =
                showsBars ? bar("counting", sent.path("runs").asLong()).build() : null) {
            JsonNode last = Http.JSON.missingNode();
            Instant deadline = Instant.MAX;
            while (true) {
                JsonNode progress = api.get("imports/" + sent.path("id").asText(), Map.of());
                if (bar != null) {
                    bar.stepTo(progress.at("/total/runs").asLong());
                }
                if (progress.at("/total/finished").asBoolean()) {
                    return;
                }
                if (!progress.equals(last)) {
                    last = progress;
                    deadline = Instant.now().plus(PATIENCE);
                } else if (Instant.now().isAfter(deadline)) {
                    throw new Failure("Kafka has the file, but these services are behind: " + behind(progress)
                            + "; see 'sluice status'");
                }
                Thread.sleep(
                        sent.path("runs").asLong() - progress.at("/total/runs").asLong() > 50_000 ? 500 : 50);
            }
        }
    }

    private static String behind(JsonNode progress) {
        return StreamSupport.stream(progress.path("rows").spliterator(), false)
                .filter(service -> !service.path("finished").asBoolean())
                .map(service -> service.path("service").asText())
                .collect(Collectors.joining(", "));
    }

    private static ProgressBarBuilder bar(String task, long size) {
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(size)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200);
    }
}
