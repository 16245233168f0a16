package io.sluice.telemetry.scrape;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Samples;
import io.sluice.formats.node.Exporters;
import io.sluice.formats.node.Sampler;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.site.Downloads;
import io.sluice.site.Site;
import io.sluice.telemetry.Gatherer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks one cluster's exporters, for a site that has no agents. */
final class Scraper implements Loops.Pass {
    private static final int AT_ONCE = 64;
    private static final int MAX_BYTES = 8 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final String cluster;
    private final Site.Exporters exporters;
    private final Clusters clusters;
    private final Gatherer gatherer;
    private final ExecutorService forSound = threads();
    private final ExecutorService forFaulty = threads();

    /** Those whose last answer failed. They wait apart, so that hung ones make no gaps in the others' samples. */
    private final Set<String> faulty = ConcurrentHashMap.newKeySet();

    private final Map<String, Sampler> samplers = new ConcurrentHashMap<>();
    private final Set<String> asked = ConcurrentHashMap.newKeySet();

    Scraper(String cluster, Site.Exporters exporters, Clusters clusters, Gatherer gatherer) {
        this.cluster = cluster;
        this.exporters = exporters;
        this.clusters = clusters;
        this.gatherer = gatherer;
    }

    /** Begins a round. A node that has not answered the last one is left out, and so is one that Slurm has down. */
    @Override
    public void run() {
        for (ClusterFact.Node node : clusters.nodes(cluster)) {
            if (node.states().stream().noneMatch(Set.of("DOWN", "FUTURE", "POWERED_DOWN")::contains)
                    && node.name().matches("[\\w.-]+")
                    && asked.add(node.name())) {
                (faulty.contains(node.name()) ? forFaulty : forSound).execute(() -> {
                    try {
                        scrape(node);
                    } finally {
                        asked.remove(node.name());
                    }
                });
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the gatherer logs a failure, and the next round follows
    private void scrape(ClusterFact.Node node) {
        List<String> faults = new ArrayList<>();
        long at = Instant.now().getEpochSecond();
        long nanos = System.nanoTime();
        Sampler.HostCounters host = ask(
                        "node_exporter", exporters.node(), node.name(), text -> Exporters.host(text, "/tmp"), faults)
                .orElse(Sampler.HostCounters.UNKNOWN);
        List<NodeSample.Gpu> gpus = ask(
                        "dcgm-exporter",
                        node.gpus().isEmpty() ? null : exporters.dcgm(),
                        node.name(),
                        Exporters::gpus,
                        faults)
                .orElse(List.of());
        if (faults.isEmpty()) {
            faulty.remove(node.name());
        } else {
            faulty.add(node.name());
        }
        if (exporters.node() != null || !node.gpus().isEmpty()) {
            NodeSample sample = samplers.computeIfAbsent(node.name(), name -> new Sampler(exporters.every()))
                    .next(at, new Sampler.Readings(nanos, host, gpus, Map.of(), List.of(), faults));
            // A sample of nothing must not stand in for an agent's.
            gatherer.add(new Samples.OfNode(
                    cluster,
                    node.name(),
                    List.of(
                            sample.tellsNothing()
                                    ? new NodeSample(at, 0, sample.host(), gpus, List.of(), List.of(), faults)
                                    : sample)));
        }
    }

    private static <T> Optional<T> ask(
            String exporter, @Nullable String address, String node, Function<String, T> reader, List<String> faults) {
        try {
            return address == null
                    ? Optional.empty()
                    : Optional.of(reader.apply(new String(
                            Downloads.get(URI.create(address.replace("{node}", node)), PATIENCE, MAX_BYTES), UTF_8)));
        } catch (IOException | IllegalArgumentException e) {
            faults.add(exporter + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private static ExecutorService threads() {
        return Executors.newFixedThreadPool(
                AT_ONCE, Thread.ofPlatform().name("scraping").daemon().factory());
    }
}
