package io.sluice.cli.imports;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Findings;
import io.sluice.formats.Reading;
import io.sluice.formats.SlurmFile;
import io.sluice.launcher.Http;
import io.sluice.merge.RunSpool;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds up what files hold, with no server. Runs are merged as an import would merge them. */
final class DryRun implements AutoCloseable {
    private final RunSpool runs = new RunSpool();
    private final Map<String, ClusterFact.Node> nodes = new HashMap<>();
    private final Map<List<String>, String> parents = new HashMap<>();
    private final Set<Findings.Figure> unknown = EnumSet.noneOf(Findings.Figure.class);

    Reading read(InputStream file, SlurmFile.Options options) throws IOException {
        Reading reading = SlurmFile.read(
                file,
                options,
                (cluster, account) -> Optional.ofNullable(parents.get(List.of(cluster, account))),
                runs::add,
                fact -> {
                    if (fact instanceof ClusterFact.Node node) {
                        nodes.put(node.key(), node);
                    } else if (fact instanceof ClusterFact.Associations tree) {
                        tree.associations().stream()
                                .filter(one -> !one.isUser())
                                .forEach(one -> parents.put(List.of(tree.cluster(), one.account()), one.parent()));
                    }
                },
                report -> {});
        unknown.addAll(reading.unknown());
        return reading;
    }

    ObjectNode totals(long rejected) throws IOException {
        long count = 0;
        long cpuSeconds = 0;
        long gpuSeconds = 0;
        long runningCpus = 0;
        long runningGpus = 0;
        for (int bucket = 0; bucket < RunSpool.BUCKETS; bucket++) {
            for (Run run : runs.merged(bucket).values()) {
                Tres held = run.allocated();
                count++;
                cpuSeconds += run.cpuSeconds();
                gpuSeconds += run.gpuSeconds();
                runningCpus += run.state() == RunState.RUNNING ? held.cpus() : 0;
                runningGpus += run.state() == RunState.RUNNING ? held.gpus() : 0;
            }
        }
        boolean tellsCpus = !unknown.contains(Findings.Figure.CPU_SECONDS);
        boolean tellsGpus = !unknown.contains(Findings.Figure.GPU_SECONDS);
        return Http.JSON
                .createObjectNode()
                .put("runs", count)
                .put("cpuSeconds", tellsCpus ? cpuSeconds : null)
                .put("gpuSeconds", tellsGpus ? gpuSeconds : null)
                .put("runningCpus", tellsCpus ? runningCpus : null)
                .put("runningGpus", tellsGpus ? runningGpus : null)
                .put("nodes", nodes.size())
                .put(
                        "cpus",
                        nodes.values().stream()
                                .mapToLong(ClusterFact.Node::cpus)
                                .sum())
                .put(
                        "gpus",
                        nodes.values().stream()
                                .flatMap(node -> node.gpus().values().stream())
                                .mapToLong(Integer::longValue)
                                .sum())
                .put("rejected", rejected);
    }

    @Override
    public void close() throws IOException {
        runs.close();
    }
}
