package io.sluice.collector.publish;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.ImportMark;
import io.sluice.contracts.Observations;
import io.sluice.contracts.Partition;
import io.sluice.contracts.Qos;
import io.sluice.contracts.Run;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.Topic;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.messaging.Broker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Sends what one poll or import finds to Kafka: runs in batches, and facts only if they differ from what the topic
 * holds. Nothing counts as published until {@link #finish()} has returned. For one thread.
 */
public final class Publication {
    private static final int RUNS_A_RECORD = 8192;
    private static final int BYTES_A_RECORD = 7 << 20;

    private static final class Batch {
        final List<Run> runs = new ArrayList<>();
        int bytes;
        long runsSoFar;
    }

    private final Broker broker;
    private final Clusters clusters;
    private final @Nullable String importId;
    private final List<Batch> batches =
            Stream.generate(Batch::new).limit(Topic.OBSERVATIONS.partitions()).toList();
    private final List<Future<RecordMetadata>> sent = new ArrayList<>();
    private boolean hasSentFacts;

    Publication(Broker broker, Clusters clusters, @Nullable String importId) {
        this.broker = broker;
        this.clusters = clusters;
        this.importId = importId;
    }

    public void run(Run run) {
        int partition = Topic.partitionOf(run.jobId());
        Batch batch = batches.get(partition);
        batch.runs.add(run);
        batch.runsSoFar++;
        batch.bytes += run.roughBytes();
        if (batch.runs.size() == RUNS_A_RECORD || batch.bytes >= BYTES_A_RECORD) {
            send(partition, false);
        }
    }

    public void fact(ClusterFact found) {
        ClusterFact known = clusters.fact(found.key()).orElse(null);
        ClusterFact fact = withFormerEntries(found, known);

        if (!fact.equals(known)) {
            if (fact instanceof ClusterFact.Associations now && known instanceof ClusterFact.Associations before) {
                differences(before, now);
            }
            put(fact.key(), fact);
        }
    }

    public void storage(StorageReport report) {
        sent.add(broker.send(Topic.OBSERVATIONS, 0, Observations.of(report)));
    }

    public void remove(ClusterFact fact) {
        put(fact.key(), null);
    }

    /** Returns when Kafka has everything. */
    public void finish() {
        if (hasSentFacts) {
            // An import's last marks must not overtake its facts, and the next comparison must see them.
            sent.forEach(Broker::await);
            clusters.catchUp();
        }
        for (int partition = 0; partition < batches.size(); partition++) {
            if (importId != null || !batches.get(partition).runs.isEmpty()) {
                send(partition, true);
            }
        }
        sent.forEach(Broker::await);
    }

    private void differences(ClusterFact.Associations before, ClusterFact.Associations now) {
        String cluster = now.cluster();
        long at = Instant.now().getEpochSecond();
        fact(clusters.fact(cluster, ClusterFact.Moves.class)
                .orElse(new ClusterFact.Moves(cluster, List.of()))
                .and(before, now, at));
        if (importId == null) {
            fact(clusters.fact(cluster, ClusterFact.Removals.class)
                    .orElse(new ClusterFact.Removals(cluster, List.of()))
                    .and(before, now, at));
        }
    }

    private void put(String key, @Nullable ClusterFact fact) {
        sent.add(broker.put(Topic.CLUSTERS, key, fact));
        hasSentFacts = true;
    }

    private void send(int partition, boolean last) {
        Batch batch = batches.get(partition);
        ImportMark mark = importId == null ? null : new ImportMark(importId, batch.runsSoFar, last);
        Future<RecordMetadata> answer =
                broker.send(Topic.OBSERVATIONS, partition, new Observations(batch.runs, List.of(), mark));
        sent.add(answer);
        batch.runs.clear();
        batch.bytes = 0;
        if (answer.isDone()) {
            Broker.await(answer); // fails at once if Kafka is away
        }
    }

    /** Past runs still need the weights and factors of partitions and QOS that have been removed, and slurm.conf knows less of a node than the controller. */
    private ClusterFact withFormerEntries(ClusterFact found, @Nullable ClusterFact known) {
        if (found instanceof ClusterFact.Partitions now && known instanceof ClusterFact.Partitions before) {
            return new ClusterFact.Partitions(
                    now.cluster(),
                    overlay(
                            before.byName(),
                            now.byName(),
                            gone -> new Partition(
                                    gone.billingWeights(),
                                    gone.nodes(),
                                    gone.cpus(),
                                    gone.allotment(),
                                    Partition.Precedence.NONE)));
        }
        if (found instanceof ClusterFact.QosList now && known instanceof ClusterFact.QosList before) {
            return new ClusterFact.QosList(
                    now.cluster(), overlay(before.byName(), now.byName(), gone -> new Qos(gone.usageFactor(), 0)));
        }
        if (found instanceof ClusterFact.Node now
                && known instanceof ClusterFact.Node before
                && !now.hasState()
                && before.hasState()) {
            return before;
        }
        return found;
    }

    /** What a poll no longer lists is gone, and has no part in priorities. A file may only be incomplete. */
    private <T> SortedMap<String, T> overlay(
            SortedMap<String, T> below, SortedMap<String, T> above, UnaryOperator<T> asGone) {
        SortedMap<String, T> both = new TreeMap<>(below);
        if (importId == null) {
            both.replaceAll((name, entry) -> asGone.apply(entry));
        }
        both.putAll(above);
        return both;
    }
}
