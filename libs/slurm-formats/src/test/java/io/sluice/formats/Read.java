package io.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** All that one file held. */
record Read(List<Run> runs, List<ClusterFact> facts, Reading reading) {
    static final Path SAMPLES = Path.of(System.getProperty("sluice.root"), "tests/samples");

    static Read sample(String name) throws IOException {
        return bytes(Files.readAllBytes(SAMPLES.resolve(name)), "lab", "UTC");
    }

    static Read text(String text) throws IOException {
        return bytes(text.getBytes(UTF_8), "lab", "UTC");
    }

    static Read bytes(byte[] file, String cluster, String zone) throws IOException {
        List<Run> runs = new ArrayList<>();
        List<ClusterFact> facts = new ArrayList<>();
        Reading reading = SlurmFile.read(
                new ByteArrayInputStream(file), SlurmFile.Options.parse(cluster, zone, null), runs::add, facts::add);
        return new Read(runs, facts, reading);
    }

    Run job(String id) {
        return runs.stream().filter(run -> run.job().equals(id)).findFirst().orElseThrow();
    }

    long seconds(ToLongFunction<Tres> resource) {
        return runs.stream()
                .mapToLong(run -> run.activeSeconds() * resource.applyAsLong(run.allocated()))
                .sum();
    }
}
