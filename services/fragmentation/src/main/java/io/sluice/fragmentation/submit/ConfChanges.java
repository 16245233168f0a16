package io.sluice.fragmentation.submit;

import io.sluice.contracts.Partition;
import io.sluice.formats.grammar.HostList;
import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Remedies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The values of slurm.conf that remedies change, each with the one to go back to. */
final class ConfChanges {
    static final String NAME = "slurm.conf.changes";

    private ConfChanges() {}

    /** Empty if there is none. */
    static String of(Fleet fleet, Remedies remedies) {
        List<String> lines = new ArrayList<>(nodeLines(fleet, remedies));
        partitionLines(lines, fleet, "DefCpuPerGPU", remedies.cpusPerGpu(), Partition.Allotment::cpusPerGpu);
        partitionLines(lines, fleet, "DefMemPerGPU", remedies.memoryMibPerGpu(), Partition.Allotment::memoryMibPerGpu);
        partitionLines(
                lines,
                fleet,
                "MaxCPUsPerNode",
                remedies.heldBack().maxCpusPerNode(),
                Partition.Allotment::maxCpusPerNode);
        return lines.isEmpty() ? "" : """
                # Slurm takes one line for each node and partition, so put these values into the lines that you have.
                # To undo a change, put back what it was.
                """ + String.join("\n", lines) + "\n";
    }

    private static List<String> nodeLines(Fleet fleet, Remedies remedies) {
        long[] weights = remedies.weighting().of(fleet);
        Map<String, List<String>> bySetting = new TreeMap<>();
        for (int node = 0; node < weights.length; node++) {
            long cores = remedies.heldBack().restrictedCoresPerGpu(fleet.hardware(node));
            if (weights[node] != fleet.weight(node)) {
                bySetting
                        .computeIfAbsent(
                                "Weight=" + weights[node] + " # was " + fleet.weight(node), key -> new ArrayList<>())
                        .add(fleet.name(node));
            }
            if (cores > 0) {
                bySetting
                        .computeIfAbsent(
                                "RestrictedCoresPerGPU=" + cores
                                        + " # needs each GPU's cores in gres.conf, or AutoDetect",
                                key -> new ArrayList<>())
                        .add(fleet.name(node));
            }
        }
        return bySetting.entrySet().stream()
                .map(setting -> "NodeName=" + plain(HostList.of(setting.getValue())) + " " + setting.getKey())
                .toList();
    }

    private static void partitionLines(
            List<String> lines,
            Fleet fleet,
            String key,
            Map<String, Long> values,
            ToLongFunction<Partition.Allotment> today) {
        values.forEach((partition, value) -> {
            long was = today.applyAsLong(fleet.allotment(partition));
            if (was != value) {
                lines.add("PartitionName=" + plain(partition) + " " + key + "=" + value + " # was "
                        + (was == 0 ? "unset" : was));
            }
        });
    }

    /** slurm.conf has no escapes. A name from an imported file that would end its word or line is spoilt instead. */
    private static String plain(String name) {
        return name.replaceAll("[^\\w\\[\\],.+@-]", "?");
    }
}
