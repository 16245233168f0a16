package io.sluice.usage.runs;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.sluice.contracts.Observations;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Sql;
import io.sluice.merge.RunMerge;
import io.sluice.usage.storage.StorageTable;
import io.sluice.usage.telemetry.Summing;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/**
 * Merges observations into the stored runs, and writes what changed to the outbox in the same transaction. A repeated
 * record changes nothing, so a crash before its offset is committed does no harm.
 */
@Startup
@Singleton
class RunRecorder {
    private final Kit.Service service;
    private final Counter changed;

    RunRecorder(Kit kit, MeterRegistry metrics) {
        this.service = kit.service("usage");
        this.changed = metrics.counter("sluice.runs.changed");
    }

    @Incoming("usage-observations")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox()
                .handle(
                        record,
                        Topic.OBSERVATIONS,
                        observations -> service.database().run(sql -> merge(sql, record.partition(), observations)));
    }

    private void merge(Sql sql, int partition, Observations observations) {
        // The row's lock holds off a second consumer of the partition, which a rebalance can briefly leave.
        long last = sql.one(
                "insert into usage.published as old values (?, 0) on conflict (kafka_partition)"
                        + " do update set number = old.number returning number",
                row -> row.getLong(1),
                partition);
        observations.storage().forEach(report -> StorageTable.store(sql, report));
        observations.storage().stream()
                .map(StorageReport::filesystem)
                .distinct()
                .forEach(name -> StorageTable.publish(sql, service.outbox(), name));
        List<RunChanges.Change> changes = changes(sql, observations.runs());
        if (changes.isEmpty() && observations.mark() == null) {
            return;
        }
        RunTable.store(sql, changes, partition, last + 1);
        Summing.soon(sql, changes);
        sql.execute("update usage.published set number = ? where kafka_partition = ?", last + 1, partition);
        service.outbox().add(sql, Topic.RUNS, partition, new RunChanges(last + 1, changes, observations.mark()));
        if (!changes.isEmpty()) {
            sql.announce("runs", "queue");
        }
        sql.afterCommit(() -> changed.increment(changes.size()));
    }

    private static List<RunChanges.Change> changes(Sql sql, List<Run> observations) {
        Map<Run.Key, Run> stored = RunTable.find(sql, observations);
        List<Run> all = new ArrayList<>(stored.values());
        all.addAll(observations);
        List<RunChanges.Change> changes = new ArrayList<>();
        RunMerge.of(all).forEach((key, run) -> {
            Run before = stored.remove(key);
            if (!run.equals(before)) {
                changes.add(new RunChanges.Change(before, run));
            }
        });
        stored.values().forEach(gone -> changes.add(new RunChanges.Change(gone, null)));
        return changes;
    }
}
