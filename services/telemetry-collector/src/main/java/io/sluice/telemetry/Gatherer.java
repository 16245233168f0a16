package io.sluice.telemetry;

import io.sluice.contracts.NodeSample;
import io.sluice.contracts.Samples;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import io.sluice.kit.api.Problem;
import io.sluice.kit.messaging.Broker;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Publishes the samples of many nodes in one record, which spares Kafka and PostgreSQL a write to disk for each. */
@Singleton
public class Gatherer {
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** In GPUs, jobs and processes: some megabytes. */
    private static final int ENTRIES_A_RECORD = 10_000;

    /** An agent keeps what is turned away, and sends it later. */
    private static final int MAX_WAITING_ENTRIES = 300_000;

    private record Waiting(Samples.OfNode samples, int entries, CompletableFuture<Void> published) {}

    private final Broker broker;
    private final BlockingQueue<Waiting> waiting = new LinkedBlockingQueue<>();
    private final AtomicInteger waitingEntries = new AtomicInteger();
    private final Loops.Loop loop;

    Gatherer(Broker broker, Loops loops) {
        this.broker = broker;
        this.loop = loops.start("Publishing samples", PAUSE, this::publish);
    }

    /** Completes when Kafka has them, or with a {@link Problem}. */
    public CompletableFuture<Void> add(Samples.OfNode samples) {
        int entries = samples.samples().stream().mapToInt(NodeSample::entries).sum();
        if (waitingEntries.get() > MAX_WAITING_ENTRIES) {
            return CompletableFuture.failedFuture(Problem.unavailable("too many samples wait for Kafka"));
        }
        Waiting one = new Waiting(samples, entries, new CompletableFuture<>());
        waiting.add(one);
        if (waitingEntries.addAndGet(entries) > ENTRIES_A_RECORD) {
            loop.wake();
        }
        return one.published();
    }

    private void publish() {
        List<Waiting> all = new ArrayList<>();
        waiting.drainTo(all);
        try {
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            all.stream()
                    .collect(Collectors.groupingBy(one -> one.samples().partition()))
                    .forEach((partition, ofPartition) -> {
                        int from = 0;
                        int entries = 0;
                        for (int to = 1; to <= ofPartition.size(); to++) {
                            entries += ofPartition.get(to - 1).entries();
                            if (entries >= ENTRIES_A_RECORD || to == ofPartition.size()) {
                                sent.add(broker.send(
                                        Topic.SAMPLES,
                                        partition,
                                        new Samples(ofPartition.subList(from, to).stream()
                                                .map(Waiting::samples)
                                                .toList())));
                                from = to;
                                entries = 0;
                            }
                        }
                    });
            sent.forEach(Broker::await);
            all.forEach(one -> one.published().complete(null));
        } finally {
            for (Waiting one : all) {
                waitingEntries.addAndGet(-one.entries());
                if (!one.published().isDone()) {
                    one.published().completeExceptionally(Problem.unavailable("Kafka does not answer; see the log"));
                }
            }
        }
    }
}
