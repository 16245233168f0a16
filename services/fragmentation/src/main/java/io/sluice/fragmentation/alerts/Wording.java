package io.sluice.fragmentation.alerts;

import static io.sluice.formats.grammar.Figures.counted;
import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Alert;
import io.sluice.formats.grammar.Requests;
import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.Hold;
import io.sluice.fragmentation.stranding.NodeView;
import java.util.List;
import java.util.stream.Collectors;

/** What an alert says of a node. */
final class Wording {
    private static final String HEADING = "Stranded GPUs";
    private static final String SHARE = "Ask for no more than a GPU's share of the node: ";
    private static final int JOBS_NAMED = 10;

    private Wording() {}

    static Alert.Words open(NodeView node, int jobsBlocked) {
        return new Alert.Words(
                HEADING,
                node.name(),
                counted(node.gpus().stranded(), "GPU") + " stranded on " + node.name(),
                text(node),
                counted(node.gpus().stranded(), "GPU-hour") + " each hour."
                        + (jobsBlocked == 0
                                ? ""
                                : " " + counted(jobsBlocked, "waiting job") + " could have used these GPUs."),
                switch (requireNonNull(node.gpus().cause())) {
                    case CPUS ->
                        SHARE
                                + Requests.cpusPerGpu(Math.max(
                                        1,
                                        node.hardware().cpus() / node.hardware().gpus()));
                    case MEMORY ->
                        SHARE
                                + Requests.memoryPerGpu(node.hardware().memoryMib()
                                        / node.hardware().gpus());
                    case EXCLUSIVE -> "Leave out --exclusive, unless a job needs all of a node's GPUs";
                });
    }

    static Alert.Words resolved(String node) {
        return new Alert.Words(HEADING, node, "GPUs on " + node + " are no longer stranded", "", "", "");
    }

    private static String text(NodeView node) {
        Hardware has = node.hardware();
        String gpus = node.gpus().allocated() + " of its " + has.gpus() + " GPUs";
        String tooLittle = " and only " + gpus + ", which leaves too little for other jobs.";
        String cause = switch (requireNonNull(node.gpus().cause())) {
            case CPUS -> "Jobs hold " + node.load().cpus() + " of its " + has.cpus() + " CPUs" + tooLittle;
            case MEMORY ->
                "Jobs hold " + node.load().memoryMib() + " of its " + has.memoryMib() + " MiB of memory" + tooLittle;
            case EXCLUSIVE -> "Exclusive jobs keep others off the node, and asked for only " + gpus + ".";
        };
        List<Hold> culprits = node.culprits();
        String named = culprits.stream()
                .limit(JOBS_NAMED)
                .map(hold -> hold.run().job())
                .collect(Collectors.joining(", "));
        return cause
                + (culprits.isEmpty() ? "" : " Jobs: " + named + (culprits.size() > JOBS_NAMED ? " and more." : "."));
    }
}
