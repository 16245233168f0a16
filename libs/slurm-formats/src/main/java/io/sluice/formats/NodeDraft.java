package io.sluice.formats;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Gres;
import io.sluice.formats.grammar.NodeStates;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A node's fields as a source gives them. {@link #toNode} applies the rules that all sources share. */
public final class NodeDraft {
    private static final Pattern NAME = Pattern.compile("\\p{Graph}+");

    public String name = "";
    public String states = "";
    public String reason = "";
    public List<String> partitions = List.of();
    public long cpus;
    public long systemCpus;
    public long allocatedCpus;
    public long memoryMib;
    public long systemMemoryMib;
    public long allocatedMemoryMib;
    public String gres = "";
    /** Null if the source leaves it out, as scontrol does without -d. */
    public @Nullable String gresUsed;

    public String configuredTres = "";
    public String allocatedTres = "";
    public long weight = 1;
    public long sockets;
    public long threadsPerCore;
    public String owner = "";
    public String version = "";

    /** Throws {@link IllegalArgumentException} with the cause if the fields do not describe a node. */
    public ClusterFact.Node toNode(String cluster) {
        if (!NAME.matcher(name).matches() || Math.max(cpus, allocatedCpus) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a node needs a host's name and a possible count of CPUs");
        }
        SortedMap<String, Integer> gpus = Gres.gpus(Gres.parse(gres));
        List<String> tracked = Tres.parse(configuredTres).counts().keySet().stream()
                .filter(tres -> tres.equals(Tres.GPU) || tres.startsWith(Tres.TYPED_GPU))
                .toList();
        return new ClusterFact.Node(
                cluster,
                name,
                NodeStates.parse(states),
                reason,
                partitions,
                (int) cpus,
                (int) systemCpus,
                (int) allocatedCpus,
                memoryMib,
                systemMemoryMib,
                allocatedMemoryMib,
                gpus,
                gpusInUse(gpus, !tracked.isEmpty()),
                tracked,
                new ClusterFact.Scheduling(
                        weight,
                        (int) Math.min(sockets, cpus),
                        (int) Math.max(1, Math.min(threadsPerCore, cpus)),
                        !owner.isEmpty(),
                        version));
    }

    private @Nullable SortedMap<String, Integer> gpusInUse(SortedMap<String, Integer> gpus, boolean tracked) {
        SortedMap<String, Integer> inUse = new TreeMap<>();
        if (gresUsed != null) {
            List<Gres> used = Gres.parse(gresUsed);
            inUse.putAll(Gres.gpus(used));
            used.stream()
                    .filter(one -> one.isShared() && !one.indices().isEmpty())
                    .forEach(one -> inUse.merge(one.type(), one.indices().size(), Integer::sum));
        } else if (tracked) {
            Tres.parse(allocatedTres).gpusByType().forEach((type, count) -> inUse.put(type, count.intValue()));
        } else if (allocatedCpus > 0 && !gpus.isEmpty()) {
            return null;
        }
        // Where the use names no type, a node with one type tells it.
        SortedMap<String, Integer> typed = new TreeMap<>();
        if (!gpus.isEmpty()) {
            inUse.forEach((type, count) -> typed.merge(
                    gpus.containsKey(type) ? type : gpus.size() == 1 ? gpus.firstKey() : Tres.UNTYPED,
                    count,
                    Integer::sum));
        }
        return typed;
    }
}
