package io.sluice.cli.imports;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.output.Output;
import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.launcher.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one import. One can tell what another lacks, the cluster or the parents of accounts, so a refused file gets a second try. */
final class Batch {
    /** Reads a file, as of this cluster if that is not null. */
    interface Importer {
        JsonNode read(Path file, @Nullable String cluster) throws IOException, InterruptedException;
    }

    private final Importer importer;
    private final List<Path> named;
    private final Map<Path, JsonNode> readings = new LinkedHashMap<>();
    private final Map<Path, String> refusals = new LinkedHashMap<>();

    /** A folder stands for the files in it. */
    Batch(Importer importer, List<Path> named) {
        this.importer = importer;
        this.named = named;
    }

    void read(@Nullable String cluster) throws IOException, InterruptedException {
        for (Path given : named) {
            for (Path file : filesOf(given)) {
                attempt(file, cluster);
            }
        }
        List<String> clusters = readings.values().stream()
                .flatMap(reading -> reading.path("clusters").valueStream())
                .map(JsonNode::asText)
                .distinct()
                .toList();
        for (Path file : List.copyOf(refusals.keySet())) {
            if (!clusters.isEmpty() && Files.isRegularFile(file)) {
                attempt(
                        file,
                        clusters.size() == 1 && Intake.NAMES_NO_CLUSTER.equals(refusals.get(file))
                                ? clusters.get(0)
                                : cluster);
            }
        }
    }

    Map<Path, JsonNode> readings() {
        return readings;
    }

    /** Returns whether any is a failure. It is none that a folder also holds other things. */
    boolean tellRefusals(PrintWriter err) {
        boolean failed = false;
        for (Map.Entry<Path, String> refusal : refusals.entrySet()) {
            boolean isStray = !readings.isEmpty()
                    && !named.contains(refusal.getKey())
                    && refusal.getValue().startsWith(SlurmFile.NOT_SLURMS);
            err.println("sluice: " + refusal.getKey() + ": "
                    + (isStray
                            ? "passed over, as it is of no kind that Sluice reads"
                            : Output.printable(refusal.getValue())));
            failed |= !isStray;
        }
        return failed;
    }

    private List<Path> filesOf(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            return List.of(given);
        }
        try (Stream<Path> all = Files.list(given)) {
            List<Path> files = all.filter(Files::isRegularFile).sorted().toList();
            if (files.isEmpty()) {
                refusals.put(given, "this folder holds no file");
            }
            return files;
        }
    }

    private void attempt(Path file, @Nullable String cluster) throws IOException, InterruptedException {
        try {
            readings.put(file, importer.read(file, cluster));
            refusals.remove(file);
        } catch (Failure | FormatException e) {
            refusals.put(file, String.valueOf(e.getMessage()));
        } catch (NoSuchFileException | AccessDeniedException e) {
            refusals.put(file, e instanceof NoSuchFileException ? "no such file" : "permission denied");
        }
    }
}
