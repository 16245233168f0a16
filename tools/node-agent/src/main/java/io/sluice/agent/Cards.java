package io.sluice.agent;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.node.NvidiaSmi;
import io.sluice.slurm.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Asks nvidia-smi. Its short queries take a quarter of the time of its whole report, which only MIG and old drivers need. */
final class Cards {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private Cards() {}

    /** With their processes, and no jobs. Empty on a node without the program and the driver. */
    static List<NodeSample.Gpu> read(String program, Path root) throws IOException {
        if (!program.contains("/")
                && !Files.exists(root.resolve("proc/driver/nvidia"))
                && Stream.of(requireNonNullElse(System.getenv("PATH"), "").split(":"))
                        .noneMatch(folder -> Files.isExecutable(Path.of(folder, program)))) {
            return List.of();
        }
        long began = System.nanoTime();
        try {
            String query = ask(program, "--query-gpu=" + NvidiaSmi.GPU_FIELDS, "--format=csv");
            if (!NvidiaSmi.hasSlices(query)) {
                List<NodeSample.Gpu> gpus = NvidiaSmi.gpus(query);
                Map<String, List<NodeSample.Task>> tasks =
                        NvidiaSmi.tasks(ask(program, "--query-compute-apps=" + NvidiaSmi.TASK_FIELDS, "--format=csv"));
                return gpus.stream()
                        .map(gpu -> gpu.with(null, tasks.getOrDefault(gpu.uuid(), List.of())))
                        .toList();
            }
        } catch (IOException | IllegalArgumentException e) {
            if (System.nanoTime() - began >= PATIENCE.toNanos()) {
                throw e;
            }
        }
        return NvidiaSmi.gpus(ask(program, "-q", "-x"));
    }

    private static String ask(String... command) throws IOException {
        return Program.text("nvidia-smi", new ProcessBuilder(command), PATIENCE);
    }
}
