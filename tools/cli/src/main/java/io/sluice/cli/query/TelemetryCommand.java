package io.sluice.cli.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "telemetry",
        description = "Show each cluster's CPUs, memory and GPUs as its nodes report them now.",
        subcommands = {
            TelemetryCommand.Nodes.class,
            TelemetryCommand.Gpus.class,
            TelemetryCommand.OfNode.class,
            TelemetryCommand.OfJob.class
        })
public final class TelemetryCommand extends QueryCommand {
    @Mixin
    QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

    TelemetryCommand() {
        super(
                "telemetry",
                "cluster",
                "slurmNodes",
                "nodes",
                "silent",
                "faulty",
                "cpus",
                "cpuPercent",
                "load",
                "memoryPercent",
                "gpus",
                "heldGpus",
                "idleHeldGpus",
                "gpuPercent",
                "gpuWatts",
                "gpuCelsius");
    }

    static final class Where extends QueryCommands.OfCluster {
        @Option(names = "--node", paramLabel = "NAME", description = "Only this node.")
        String node = "";
    }

    @Command(name = "nodes", description = "Show each node's latest sample, with a login node's heavy processes.")
    static final class Nodes extends QueryCommand {
        @Mixin
        Where where = new Where();

        Nodes() {
            super(
                    "telemetry/nodes",
                    "cluster",
                    "node",
                    "at",
                    "cpuPercent",
                    "load",
                    "memoryPercent",
                    "diskPercent",
                    "gpus",
                    "gpuPercent",
                    "gpuWatts",
                    "heavy",
                    "faults");
        }

        @Override
        void reword(ObjectNode row) {
            rewordTasks(row, "heavy");
        }
    }

    @Command(name = "gpus", description = "Show each GPU's latest reading, with its job and processes.")
    static final class Gpus extends QueryCommand {
        @Mixin
        Where where = new Where();

        Gpus() {
            super(
                    "telemetry/gpus",
                    "cluster",
                    "node",
                    "gpu",
                    "model",
                    "job",
                    "percent",
                    "memoryUsedMib",
                    "watts",
                    "celsius",
                    "fanPercent",
                    "eccErrors",
                    "throttled",
                    "tasks");
        }

        @Override
        void reword(ObjectNode row) {
            rewordTasks(row, "tasks");
        }
    }

    @Command(
            name = "node",
            description = "Show a node, or one of its GPUs, over time. The period is the last day, unless given.")
    static final class OfNode extends QueryCommand {
        @Parameters(paramLabel = "NAME")
        String node = "";

        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Mixin
        QueryCommands.Period period = new QueryCommands.Period();

        @Option(
                names = "--gpu",
                paramLabel = "INDEX",
                description = "Only this GPU, such as 0, or 0.3 for a MIG slice.")
        String gpu = "";

        OfNode() {
            super("series/nodes");
        }

        @Override
        public Integer call() throws IOException {
            show(api().get("series/nodes/" + Http.encode(node), parameters()));
            return 0;
        }
    }

    @Command(name = "job", description = "Show what a job used on all its nodes over time.")
    static final class OfJob extends QueryCommand {
        @Parameters(paramLabel = "ID", description = "Such as 123, 123_4 or 123+1.")
        String job = "";

        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Option(
                names = "--submit",
                paramLabel = "TIME",
                description = "The run with this submit time. Default: the last that was sampled.")
        String submit = "";

        OfJob() {
            super(
                    "series/jobs",
                    "at",
                    "nodes",
                    "busyCpus",
                    "memoryUsedMib",
                    "gpuPercent",
                    "gpuMemoryUsedMib",
                    "gpuWatts",
                    "gpuCelsius");
        }

        @Override
        public Integer call() throws IOException {
            show(api().get("series/jobs/" + Http.encode(job), parameters()));
            return 0;
        }
    }

    private static void rewordTasks(ObjectNode row, String field) {
        if (!row.has(field)) {
            return;
        }
        row.put(
                field,
                row.path(field)
                        .valueStream()
                        .map(task -> task.path("user").asText() + ":"
                                + task.path("name").asText()
                                + (task.hasNonNull("busyCpus") ? " (" + task.path("busyCpus") + " CPUs)" : ""))
                        .collect(Collectors.joining(", ")));
    }
}
