package io.sluice.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.StorageReport;
import io.sluice.slurm.Program;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;

/** Posts listings of usage and the findings of scans. One that cannot be posted is made again soon, so none is spooled. */
final class StorageReports {
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private final Settings settings;
    private final Gateway gateway;
    private final Map<String, StorageReport.Scan> unsent = new ConcurrentHashMap<>();

    StorageReports(Settings settings, Gateway gateway) {
        this.settings = settings;
        this.gateway = gateway;
    }

    void list(String filesystem, String command) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", command);
        shell.environment().put("LC_ALL", "C");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream listing = new GZIPOutputStream(packed)) {
            Program.run("the command", shell, PATIENCE, out -> out.transferTo(listing));
        }
        gateway.post("listings" + named(filesystem), packed.toByteArray());
    }

    void scanIfDue(String filesystem, Settings.Scan scan) throws IOException {
        Path done = settings.state().resolve("scanned-" + URLEncoder.encode(filesystem, UTF_8));
        if (Files.exists(done)
                && Files.getLastModifiedTime(done)
                        .toInstant()
                        .plus(settings.scanPause())
                        .isAfter(Instant.now())) {
            return;
        }
        if (!unsent.containsKey(filesystem)) {
            unsent.put(filesystem, Scanner.scan(scan, settings.scanFilesPerSecond(), Instant.now()));
        }
        gateway.post("scans" + named(filesystem), Gateway.JSON.writeValueAsBytes(unsent.get(filesystem)));
        unsent.remove(filesystem);
        Files.writeString(done, Instant.now().toString());
    }

    private static String named(String filesystem) {
        return "?filesystem=" + URLEncoder.encode(filesystem, UTF_8);
    }
}
