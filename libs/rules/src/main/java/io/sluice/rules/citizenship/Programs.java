package io.sluice.rules.citizenship;

import io.sluice.contracts.NodeSample;
import java.util.List;
import java.util.stream.Collectors;

/** Processes in words. */
final class Programs {
    private static final int NAMED = 5;

    private Programs() {}

    /** nvidia-smi gives a path. */
    static String program(NodeSample.Task task) {
        return task.name().substring(task.name().lastIndexOf('/') + 1);
    }

    static String named(List<NodeSample.Task> tasks) {
        return tasks.stream()
                .map(Programs::program)
                .distinct()
                .sorted()
                .limit(NAMED)
                .collect(Collectors.joining(", "));
    }

    static String kill(List<NodeSample.Task> tasks) {
        return tasks.stream()
                .map(task -> Long.toString(task.pid()))
                .distinct()
                .sorted()
                .collect(Collectors.joining(" ", "kill ", ""));
    }
}
