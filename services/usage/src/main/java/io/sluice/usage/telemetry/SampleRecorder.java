package io.sluice.usage.telemetry;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Samples;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Stores each sample that is new, and adds it to its jobs' sums in the same transaction. So a repeated record changes nothing. */
@Startup
@Singleton
class SampleRecorder {
    private final Kit.Service service;
    private final Duration inFull;
    private final Counter stored;

    private final LatestSamples latestSamples;

    SampleRecorder(Kit kit, Site site, MeterRegistry metrics, LatestSamples latestSamples) {
        this.latestSamples = latestSamples;
        this.service = kit.service("usage");
        this.inFull = site.telemetry().inFull();
        this.stored = metrics.counter("sluice.samples.stored");
    }

    @Incoming("usage-samples")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox()
                .handle(record, Topic.SAMPLES, samples -> service.database().run(sql -> store(sql, samples)));
    }

    private void store(Sql sql, Samples samples) {
        // Once an hour is thinned, a repeat can no longer be told.
        long oldest = Instant.now().minus(inFull).getEpochSecond();
        Map<List<String>, List<NodeSample>> byNode = new HashMap<>();
        samples.nodes()
                .forEach(one -> one.samples().stream()
                        .filter(sample -> sample.at() > oldest)
                        .forEach(sample -> byNode.computeIfAbsent(
                                        List.of(one.cluster(), one.node()), node -> new ArrayList<>())
                                .add(sample)));
        List<SeriesTable.Chunk> chunks = new ArrayList<>();
        Map<Integer, NodeSample> latest = new HashMap<>();
        Map<JobUse.Key, JobUse> uses = new HashMap<>();
        // The statistics lag behind tables that grow this fast.
        sql.execute("set local enable_seqscan = off");
        Spans spans = new Spans(
                sql,
                byNode.values().stream()
                        .flatMap(List::stream)
                        .flatMap(sample -> sample.jobs().stream())
                        .mapToLong(NodeSample.Job::id));
        for (SeriesTable.Node node : SeriesTable.lock(sql, byNode.keySet())) {
            List<NodeSample> fresh = fresh(sql, node, requireNonNull(byNode.get(List.of(node.cluster(), node.name()))));
            fresh.stream()
                    .collect(Collectors.groupingBy(sample -> SeriesTable.hourOf(sample.at())))
                    .values()
                    .forEach(ofHour -> chunks.add(new SeriesTable.Chunk(node.id(), ofHour)));
            for (NodeSample sample : fresh) {
                JobUse.of(node.id(), sample).stream()
                        .filter(use -> !spans.isOver(node.cluster(), use))
                        .forEach(use -> uses.merge(use.key(), use, JobUse::and));
                if (sample.at() > node.at()) {
                    latest.put(node.id(), sample);
                }
            }
        }
        SeriesTable.add(sql, SeriesTable.Tier.AS_SENT, chunks);
        latestSamples.set(sql, latest);
        JobUses.add(sql, uses.values());
        Summing.later(sql, uses.values());
        if (!chunks.isEmpty()) {
            sql.announce("telemetry", "series");
        }
        sql.afterCommit(() -> stored.increment(
                chunks.stream().mapToInt(chunk -> chunk.samples().size()).sum()));
    }

    /** In order. Those that follow the node's latest need no look at the others. */
    private static List<NodeSample> fresh(Sql sql, SeriesTable.Node node, List<NodeSample> samples) {
        samples.sort(Comparator.comparingLong(NodeSample::at));
        Coverage coverage = new Coverage();
        if (samples.stream()
                .anyMatch(sample -> sample.at() <= node.at() || sample.at() - sample.seconds() < node.at())) {
            SeriesTable.read(
                    sql,
                    node.id(),
                    samples.get(0).at() - NodeSample.MAX_SECONDS,
                    samples.getLast().at() + NodeSample.MAX_SECONDS,
                    coverage::addKnown);
        }
        return samples.stream().filter(coverage::add).toList();
    }
}
