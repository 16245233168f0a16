package io.sluice.fragmentation.alerts;

import static java.util.Objects.requireNonNull;

import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.Hold;
import io.sluice.fragmentation.stranding.NodeView;
import java.util.List;
import java.util.stream.Collectors;

/** What an alert says of a node. */
final class Wording {
    private static final int JOBS_NAMED = 10;

    private Wording() {}

    static String title(NodeView node) {
        return counted(node.gpus().stranded(), "GPU") + " stranded on " + node.name();
    }

    static String text(NodeView node, int jobsBlocked) {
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
                + (culprits.isEmpty() ? "" : " Jobs: " + named + (culprits.size() > JOBS_NAMED ? " and more." : "."))
                + (jobsBlocked == 0 ? "" : " " + counted(jobsBlocked, "waiting job") + " could have used these GPUs.");
    }

    private static String counted(int count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }
}
