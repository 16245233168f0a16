package io.sluice.simulator.agents;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Samples;
import io.sluice.formats.grammar.HostList;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.simulator.LiveCluster;
import io.sluice.simulator.SluiceApi;
import io.sluice.simulator.cluster.Attempt;
import io.sluice.simulator.cluster.Host;
import io.sluice.simulator.university.Blueprint;
import io.sluice.simulator.university.Machine;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.University;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Sends what the agents of all nodes and of a file server would. After a pause it first sends what they would have meanwhile, more thinly. */
public final class Agents implements Runnable {
    private static final int SAMPLE_SECONDS = 30;
    private static final long SAMPLED_PAST_SECONDS = 13 * Origin.DAY;
    private static final int SAMPLES_A_BATCH = 250;
    private static final long LISTING_SECONDS = 900;
    private static final long LISTED_PAST_SECONDS = 36 * Origin.DAY;
    private static final long PAST_LISTING_SECONDS = 3 * Origin.DAY;
    private static final String SAMPLED = "sampled-until";
    private static final String LISTED = "listed-until";

    /** Sluice answers a batch with those of the same half second, so many must be under way together. */
    private static final int SENDERS = 16;

    /** The time that a sample stands for. */
    private record Span(long end, int seconds) {}

    private final DataFolder data;
    private final Origin origin;
    private final List<LiveCluster> clusters;
    private final SluiceApi api;
    private final URI address;
    private final Consumer<String> trouble;

    public Agents(
            DataFolder data,
            Origin origin,
            List<LiveCluster> clusters,
            SluiceApi api,
            URI address,
            Consumer<String> trouble) {
        this.data = data;
        this.origin = origin;
        this.clusters = clusters;
        this.api = api;
        this.address = address;
        this.trouble = trouble;
    }

    /** Whether Sluice has taken all samples and listings up to a short while ago. */
    public static boolean haveCaughtUp(DataFolder data) throws IOException {
        return reached(data, SAMPLED) > now() - 4 * SAMPLE_SECONDS;
    }

    @Override
    public void run() {
        ExecutorService senders = Executors.newFixedThreadPool(SENDERS);
        try {
            for (int failures = 0; ; ) {
                try {
                    sendStorage();
                    sendSamples(senders);
                    failures = 0;
                } catch (IOException | Failure | ExecutionException e) {
                    if (++failures == 3) {
                        trouble.accept("the simulated agents cannot send: " + e.getMessage());
                    }
                }
                TimeUnit.SECONDS.sleep(SAMPLE_SECONDS - now() % SAMPLE_SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            senders.shutdownNow();
        }
    }

    private void sendStorage() throws IOException {
        long now = now();
        long last = reached(data, LISTED);
        if (now - last < LISTING_SECONDS) {
            return;
        }
        String credential = credential(University.RESEARCH);
        for (String filesystem : Disks.LISTED) {
            // An agent's listing counts as of its arrival, so earlier ones are imported.
            for (long at = Math.max(last + PAST_LISTING_SECONDS, now - LISTED_PAST_SECONDS);
                    at < now;
                    at += PAST_LISTING_SECONDS) {
                api.post(
                        "imports",
                        Map.of(
                                "filesystem",
                                filesystem,
                                "at",
                                Instant.ofEpochSecond(at).toString()),
                        Disks.listing(filesystem, origin, at));
            }
            ingest(
                    "listings?filesystem=" + filesystem,
                    credential,
                    SluiceApi.file(Disks.listing(filesystem, origin, now)));
        }
        ingest("scans?filesystem=" + Disks.SCANNED, credential, Http.Body.json(Disks.scan()));
        data.remember(LISTED, Long.toString(now));
    }

    private void sendSamples(ExecutorService senders) throws IOException, InterruptedException, ExecutionException {
        long now = now() / SAMPLE_SECONDS * SAMPLE_SECONDS;
        long from = Math.max(reached(data, SAMPLED), now - SAMPLED_PAST_SECONDS);
        List<Span> spans = spans(from, now);
        List<Callable<Void>> nodes = new ArrayList<>();
        for (LiveCluster cluster : clusters) {
            String credential = credential(cluster.blueprint());
            List<Attempt> runs = cluster.read(state -> state.runsSince(from));
            for (Host host : cluster.read(state -> state.hosts)) {
                nodes.add(() -> {
                    send(host, runs, spans, credential);
                    return null;
                });
            }
        }
        for (Future<Void> sent : senders.invokeAll(nodes)) {
            sent.get();
        }
        data.remember(SAMPLED, Long.toString(Math.max(from, now)));
    }

    private void send(Host host, List<Attempt> runs, List<Span> spans, String credential) throws IOException {
        Sensors sensors = new Sensors(host, runs);
        for (int first = 0; first < spans.size(); first += SAMPLES_A_BATCH) {
            List<NodeSample> samples = spans.stream()
                    .skip(first)
                    .limit(SAMPLES_A_BATCH)
                    .flatMap(span -> sensors.sample(span.end(), span.seconds()).stream())
                    .toList();
            ingest("samples", credential, Http.Body.json(new Samples.Batch(host.machine.name(), now(), samples)));
        }
    }

    /** The older, the longer. */
    private static List<Span> spans(long from, long to) {
        List<Span> spans = new ArrayList<>();
        for (long at = from; at < to; ) {
            long age = to - at;
            int seconds = age > 2 * Origin.DAY ? 3600 : age > 3 * Origin.HOUR ? 900 : age > 900 ? 180 : SAMPLE_SECONDS;
            at += seconds;
            spans.add(new Span(at, seconds));
        }
        return spans;
    }

    private String credential(Blueprint cluster) throws IOException {
        String name = "agent-of-" + cluster.name();
        if (data.recall(name).isEmpty()) {
            String nodes =
                    HostList.of(cluster.machines().stream().map(Machine::name).toList());
            JsonNode issued = api.post("agents", Map.of("cluster", cluster.name(), "nodes", nodes, "storage", "true"));
            data.remember(name, issued.path("credential").asText());
        }
        return data.recall(name).orElseThrow();
    }

    private void ingest(String resource, String credential, Http.Body body) throws IOException {
        Http.Reply reply = Http.send("POST", address.resolve("/api/v1/ingest/" + resource), credential, body);
        if (!reply.isOk()) {
            throw new IOException(reply.body().path("detail").asText("HTTP " + reply.status()));
        }
    }

    private static long reached(DataFolder data, String mark) throws IOException {
        return data.recall(mark).map(Long::parseLong).orElse(0L);
    }

    private static long now() {
        return Instant.now().getEpochSecond();
    }
}
