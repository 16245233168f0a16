package io.sluice.formats.scontrol;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.grammar.HostList;
import io.sluice.formats.text.Line;
import io.sluice.formats.text.Lines;
import io.sluice.formats.text.Pairs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** slurm.conf: its settings, its nodes with what they have, and its partitions. */
public final class SlurmConf implements TextFormat {
    private static final Pattern OWN_LINE =
            Pattern.compile("(?i)\\s*(ClusterName|SlurmctldHost|ControlMachine|NodeName|PartitionName)\\s*=");
    /** gres.conf has lines that start with NodeName too. */
    private static final Pattern GRES_LINE = Pattern.compile("(?i)^[^#]*(?<!\\S)Name=");

    private static final String DEFAULT = "DEFAULT";
    private static final int MAX_NODES = 200_000;

    @Override
    public String name() {
        return "slurm.conf";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return head.stream().anyMatch(line -> OWN_LINE.matcher(line).lookingAt())
                && head.stream().noneMatch(line -> GRES_LINE.matcher(line).find());
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        Contents contents = new Contents(intake);
        StringBuilder text = new StringBuilder();
        for (Line line = lines.next(); line != null; line = lines.next()) {
            String code = line.text()
                    .replace('\u00A0', ' ')
                    .replaceFirst("(?<!\\\\)#.*", "")
                    .strip();
            boolean goesOn = code.endsWith("\\");
            text.append(code, 0, code.length() - (goesOn ? 1 : 0));
            if (!goesOn || lines.peek() == null || text.length() > Lines.MAX_BYTES) {
                String entry = text.toString().replace("\"", "").replaceAll("(?<=\\S)\\s+=\\s*", "=");
                intake.read(line.number(), "the line", () -> contents.add(entry));
                text.setLength(0);
            }
        }
        contents.finish();
    }

    private static final class Contents {
        private final Intake intake;
        private final Configuration config = new Configuration();
        private final Map<String, Pairs> nodes = new LinkedHashMap<>();
        private final Map<String, Pairs> partitions = new TreeMap<>();
        private final Map<String, Pairs> sets = new HashMap<>();
        private Pairs nodeDefaults = new Pairs("");
        private Pairs partitionDefaults = new Pairs("");
        private boolean includes;

        Contents(Intake intake) {
            this.intake = intake;
        }

        Pairs add(String entry) {
            Pairs pairs = new Pairs(entry);
            switch (entry.split("[=\\s]", 2)[0].toLowerCase(Locale.ROOT)) {
                case "nodename" -> addNodes(pairs.orElse(nodeDefaults));
                case "partitionname" -> {
                    pairs.orElse(partitionDefaults);
                    if (pairs.text("PartitionName").equalsIgnoreCase(DEFAULT)) {
                        partitionDefaults = pairs;
                    } else {
                        HostList.expand(pairs.text("Nodes"));
                        partitions.put(pairs.text("PartitionName"), pairs);
                    }
                }
                case "nodeset" -> {
                    HostList.expand(pairs.text("Nodes"));
                    sets.put(pairs.text("NodeSet"), pairs);
                }
                case "include" -> {
                    includes = true;
                    intake.findings()
                            .note(
                                    "'" + entry
                                            + "' is not followed; import that file too, or what 'scontrol show' prints of config, nodes and partitions");
                }
                case "" -> {}
                default -> {
                    if (!entry.contains("=") || pairs.has("RealMemory") || pairs.has("Nodes")) {
                        throw new IllegalArgumentException(
                                "it is no setting, and starts with no NodeName or PartitionName");
                    }
                    config.set(pairs.all());
                }
            }
            return pairs;
        }

        void finish() {
            String cluster = intake.cluster(config.text("ClusterName").toLowerCase(Locale.ROOT));
            if (includes && config.text("PrivateData").isEmpty()) {
                // It may be set in the other file, and what is not known stays private.
                config.set(Map.of("privatedata", "jobs,usage"));
            }
            // A file that is only included has no settings, which would otherwise all be taken for their defaults.
            if (!config.text("ClusterName").isEmpty()) {
                intake.read(
                                1,
                                "the settings",
                                () -> config.toFact(cluster, intake.options().zone()))
                        .ifPresent(intake.findings()::fact);
            }
            Map<String, List<String>> memberships = new HashMap<>();
            SortedMap<String, Partition> read = new TreeMap<>();
            partitions.forEach((name, pairs) -> {
                Set<String> members = members(pairs);
                members.forEach(node -> memberships
                        .computeIfAbsent(node, same -> new ArrayList<>())
                        .add(name));
                read.put(
                        name,
                        new Partition(
                                pairs.text("TRESBillingWeights"),
                                members.size(),
                                members.stream()
                                        .map(nodes::get)
                                        .filter(Objects::nonNull)
                                        .mapToLong(Contents::cpus)
                                        .sum(),
                                Allotments.of(pairs),
                                Allotments.precedence(pairs)));
            });
            nodes.forEach((name, pairs) -> intake.findings()
                    .fact(node(name, pairs, memberships.getOrDefault(name, List.of()))
                            .toNode(cluster)));
            if (!read.isEmpty()) {
                intake.findings().fact(new ClusterFact.Partitions(cluster, read));
            }
        }

        private void addNodes(Pairs pairs) {
            String names = pairs.text("NodeName");
            node(names, pairs, List.of()).toNode(DEFAULT); // fails on the line that is wrong
            if (names.equalsIgnoreCase(DEFAULT)) {
                nodeDefaults = pairs;
                return;
            }
            HostList.expand(names).forEach(name -> nodes.put(name, pairs));
            if (nodes.size() > MAX_NODES) {
                throw new FormatException("the file is limited to " + MAX_NODES + " nodes");
            }
        }

        private Set<String> members(Pairs partition) {
            Set<String> members = new HashSet<>();
            for (String name : HostList.expand(partition.text("Nodes"))) {
                Pairs set = sets.get(name);
                if (set != null) {
                    members.addAll(HostList.expand(set.text("Nodes")));
                    nodes.forEach((node, pairs) -> {
                        if (pairs.list(pairs.has("Features") ? "Features" : "Feature")
                                .contains(set.text("Feature"))) {
                            members.add(node);
                        }
                    });
                } else {
                    members.addAll(name.equalsIgnoreCase("ALL") ? nodes.keySet() : Set.of(name));
                }
            }
            return members;
        }

        private static NodeDraft node(String name, Pairs pairs, List<String> partitions) {
            NodeDraft node = new NodeDraft();
            node.name = name;
            node.partitions = partitions;
            node.cpus = cpus(pairs);
            node.memoryMib = Math.max(1, pairs.count("RealMemory"));
            node.systemMemoryMib = pairs.count("MemSpecLimit");
            node.gres = pairs.text("Gres");
            node.weight = pairs.has("Weight") ? pairs.count("Weight") : 1;
            node.sockets = pairs.has("Sockets") || pairs.has("SocketsPerBoard") ? sockets(pairs) : 0;
            node.threadsPerCore = pairs.count("ThreadsPerCore");

            return node;
        }

        /** With no count given, a CPU is a thread. */
        private static long cpus(Pairs node) {
            long stated = Math.max(node.count("CPUs"), node.count("Procs"));
            return stated > 0
                    ? stated
                    : sockets(node) * atLeastOne(node, "CoresPerSocket") * atLeastOne(node, "ThreadsPerCore");
        }

        private static long sockets(Pairs node) {
            return node.has("SocketsPerBoard") || !node.has("Sockets")
                    ? atLeastOne(node, "Boards") * atLeastOne(node, "SocketsPerBoard")
                    : atLeastOne(node, "Sockets");
        }

        private static long atLeastOne(Pairs node, String key) {
            return Math.max(1, node.count(key));
        }
    }
}
