package io.sluice.rules;

import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Samples;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The latest sample of each node, and what its jobs have been doing. One thread adds while others read. */
public final class Sensors {
    private static final long FORGOTTEN_AFTER = Duration.ofDays(1).toSeconds();

    /** One node's. */
    public record Reading(NodeSample sample, List<Activity> jobs) {}

    private final Map<String, Map<String, Reading>> byCluster = new ConcurrentHashMap<>();

    /** What is late or repeated changes nothing. */
    public void add(Samples.OfNode samples) {
        Map<String, Reading> nodes = byCluster.computeIfAbsent(samples.cluster(), name -> new ConcurrentHashMap<>());
        samples.samples().stream()
                .sorted(Comparator.comparingLong(NodeSample::at))
                .forEach(sample -> {
                    Reading last = nodes.get(samples.node());
                    if (last == null || sample.at() > last.sample().at()) {
                        nodes.put(
                                samples.node(),
                                new Reading(
                                        sample,
                                        Activity.of(samples.node(), sample, last == null ? List.of() : last.jobs())));
                    }
                });
    }

    public Set<String> clusters() {
        return byCluster.keySet();
    }

    /** By node, but for those that have long been silent. */
    public Map<String, Reading> of(String cluster, long now) {
        Map<String, Reading> nodes = byCluster.getOrDefault(cluster, new HashMap<>());
        nodes.values().removeIf(reading -> now - reading.sample().at() > FORGOTTEN_AFTER);
        return new HashMap<>(nodes);
    }
}
