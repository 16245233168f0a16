package io.sluice.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.StorageReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScannerTest {
    private static final Instant NOW = Instant.parse("2025-06-01T00:00:00Z");

    @TempDir
    Path top;

    @Test
    void findsOldFilesAndEnvironmentsAndFollowsNoLink(@TempDir Path elsewhere) throws IOException {
        file(top.resolve("ana/run/old"), 61, 61);
        file(top.resolve("ana/older"), 400, 90);
        file(top.resolve("ana/still-read"), 400, 59);
        file(top.resolve("loose"), 61, 61);
        file(top.resolve("ben/conda/conda-meta/history"), 0, 0);
        file(top.resolve("ben/conda/envs/inner/conda-meta/history"), 0, 0);
        file(top.resolve("ben/.venv/pyvenv.cfg"), 0, 0);
        file(elsewhere.resolve("pyvenv.cfg"), 999, 999);
        Files.createSymbolicLink(top.resolve("ben/link"), elsewhere);

        StorageReport.Scan scan = Scanner.scan(new Settings.Scan(top, 60L), 1000, NOW);

        assertThat(scan.findings())
                .allMatch(one -> one.owner().equals(System.getProperty("user.name")))
                .map(one ->
                        one.sign() + " " + top.relativize(Path.of(one.path())) + " " + one.files() + " " + one.bytes())
                .containsExactlyInAnyOrder(
                        "OLD_FILES ana 2 10", "OLD_FILES  1 5", "CONDA ben/conda 2 10", "VENV ben/.venv 1 5");
        assertThat(Scanner.scan(new Settings.Scan(top, 60L), 1000, NOW))
                .as("it has changed nothing")
                .usingRecursiveComparison()
                .ignoringCollectionOrder()
                .isEqualTo(scan);
    }

    private static void file(Path file, int writtenDaysAgo, int readDaysAgo) throws IOException {
        Files.createDirectories(file.getParent());
        Files.getFileAttributeView(Files.writeString(file, "12345"), BasicFileAttributeView.class)
                .setTimes(
                        FileTime.from(NOW.minus(Duration.ofDays(writtenDaysAgo))),
                        FileTime.from(NOW.minus(Duration.ofDays(readDaysAgo))),
                        null);
    }
}
