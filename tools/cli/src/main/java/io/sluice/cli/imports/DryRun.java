package io.sluice.cli.imports;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.launcher.Http;
import java.util.HashMap;
import java.util.Map;

/** Adds up what a file holds, with no server. A run that is listed several times counts once, at its longest. */
final class DryRun {
    private record Held(long cpuSeconds, long gpuSeconds) {}

    private final Map<Run.Key, Held> runs = new HashMap<>();
    private final Map<String, ClusterFact.Node> nodes = new HashMap<>();

    void run(Run run) {
        runs.merge(
                run.key(),
                new Held(
                        run.activeSeconds() * run.allocated().cpus(),
                        run.activeSeconds() * run.allocated().gpus()),
                (one, other) -> one.cpuSeconds() >= other.cpuSeconds() ? one : other);
    }

    void fact(ClusterFact fact) {
        if (fact instanceof ClusterFact.Node node) {
            nodes.put(node.key(), node);
        }
    }

    ObjectNode totals(long rejected) {
        return Http.JSON
                .createObjectNode()
                .put("runs", runs.size())
                .put(
                        "cpuSeconds",
                        runs.values().stream().mapToLong(Held::cpuSeconds).sum())
                .put(
                        "gpuSeconds",
                        runs.values().stream().mapToLong(Held::gpuSeconds).sum())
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
}
