package io.sluice.collector.imports;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ImportProgress;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Sql;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Keeps what the services report of their progress through imports. */
@Startup
@Singleton
class ImportTracker {
    public record ServiceProgress(String service, long runs, boolean finished) {}

    /** The progress of the slowest service. */
    public record ImportTotal(long runs, boolean finished) {}

    private final Kit.Service service;

    ImportTracker(Kit kit) {
        this.service = kit.service("collector");
    }

    @Incoming("collector-import-progress")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox()
                .handle(
                        record,
                        Topic.IMPORT_PROGRESS,
                        progress -> service.database().run(sql -> store(sql, progress)));
    }

    private static void store(Sql sql, ImportProgress progress) {
        sql.announce("imports");
        sql.execute(
                "insert into collector.import_progress as old values (?, ?, ?, ?, ?)"
                        + " on conflict (import_id, service, kafka_partition) do update"
                        + " set runs = greatest(old.runs, excluded.runs), finished = old.finished or excluded.finished",
                progress.mark().importId(),
                progress.service(),
                progress.partition(),
                progress.mark().runs(),
                progress.mark().last());
    }

    Report<ServiceProgress, ImportTotal> progress(String importId) {
        List<ServiceProgress> rows = service.database()
                .transaction(sql -> sql.list(
                        "select name, coalesce(sum(runs), 0), count(*) filter (where finished) = ? from unnest(?::text[]) name"
                                + " left join collector.import_progress on service = name and import_id = ? group by name order by name",
                        row -> new ServiceProgress(row.getString(1), row.getLong(2), row.getBoolean(3)),
                        Topic.RUNS.partitions(),
                        ImportProgress.SERVICES.toArray(String[]::new),
                        importId));
        return new Report<>(
                rows,
                new ImportTotal(
                        rows.stream().mapToLong(ServiceProgress::runs).min().orElse(0),
                        rows.stream().allMatch(ServiceProgress::finished)));
    }

    void forgetOld() {
        service.database()
                .run(sql ->
                        sql.execute("delete from collector.import_progress where began < now() - interval '7 days'"));
    }
}
