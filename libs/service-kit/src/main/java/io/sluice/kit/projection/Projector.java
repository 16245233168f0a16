package io.sluice.kit.projection;

import io.sluice.contracts.ImportProgress;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jboss.logging.Logger;

/**
 * Applies each change of a run to a service's {@link Projection} exactly once.
 *
 * <p>The number of the last record from each partition is stored in the same transaction as the results, so a repeated
 * record is skipped. If a number is missing, or the settings differ from those that made the results, everything is
 * rebuilt from the usage service's export, in one transaction too.
 */
public final class Projector<S> {
    private static final Logger LOG = Logger.getLogger(Projector.class);
    private static final Duration READER_PATIENCE = Duration.ofSeconds(30);

    private enum Outcome {
        DONE,
        OTHER_SETTINGS,
        GAP
    }

    private final Kit.Service service;
    private final Projection<S> projection;
    private final Clusters clusters;
    private final RunExportClient export;
    private final String[] kinds;
    private final String settingsTable;
    private final String numbersTable;

    Projector(
            Kit.Service service, Projection<S> projection, Clusters clusters, RunExportClient export, String[] kinds) {
        this.service = service;
        this.projection = projection;
        this.clusters = clusters;
        this.export = export;
        this.kinds = kinds;
        this.settingsTable = service.name() + ".projection";
        this.numbersTable = service.name() + ".projected";
    }

    /** Handles a record of {@link Topic#RUNS}. */
    public void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox().handle(record, Topic.RUNS, changes -> accept(record.partition(), changes));
    }

    /** Runs a query on results that were made with today's settings; during a rebuild it waits. */
    public <T> T read(BiFunction<Sql, S, T> query) {
        Instant deadline = Instant.now().plus(READER_PATIENCE);
        while (Instant.now().isBefore(deadline)) {
            S settings = projection.settings();
            Optional<T> answer = service.database()
                    .snapshot(sql ->
                            madeWith(sql, settings, "") ? Optional.of(query.apply(sql, settings)) : Optional.empty());
            if (answer.isPresent()) {
                return answer.get();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
        throw Problem.unavailable(
                service.name() + " is working out its figures anew, as a setting has changed; try again shortly");
    }

    /** Differs whenever other changes have been applied. */
    public long revision(Sql sql) {
        return sql.one("select coalesce(sum(number), 0) from " + numbersTable, row -> row.getLong(1));
    }

    void followSettings() {
        if (!service.database().transaction(sql -> madeWith(sql, projection.settings(), ""))) {
            service.database().run(sql -> rebuild(sql, false));
        }
    }

    private void accept(int partition, RunChanges changes) {
        if (changes.mark() != null && changes.mark().last()) {
            clusters.catchUp(); // the import may have brought settings too
        }
        boolean gapWasMended = false;
        while (true) {
            Outcome outcome = service.database().transaction(sql -> apply(sql, partition, changes));
            if (outcome == Outcome.DONE) {
                return;
            }
            if (outcome == Outcome.GAP && gapWasMended) {
                throw new IllegalArgumentException("the usage service has no record number " + changes.number());
            }
            gapWasMended |= outcome == Outcome.GAP;
            service.database().run(sql -> rebuild(sql, outcome == Outcome.GAP));
        }
    }

    private Outcome apply(Sql sql, int partition, RunChanges changes) {
        S settings = projection.settings();
        // The lock also keeps replicas from updating the same totals in opposite orders.
        if (!madeWith(sql, settings, " for update")) {
            return Outcome.OTHER_SETTINGS;
        }
        long last = sql.one(
                "select coalesce(max(number), 0) from " + numbersTable + " where kafka_partition = ?",
                row -> row.getLong(1),
                partition);
        if (changes.number() > last + 1) {
            return Outcome.GAP;
        }
        if (changes.number() == last + 1) {
            projection.apply(sql, settings, changes.changes());
            setNumber(sql, partition, changes.number());
            if (!changes.changes().isEmpty()) {
                sql.announce(kinds);
            }
        }
        if (changes.mark() != null) {
            service.outbox()
                    .add(sql, Topic.IMPORT_PROGRESS, 0, new ImportProgress(service.name(), partition, changes.mark()));
        }
        return Outcome.DONE;
    }

    private void rebuild(Sql sql, boolean hasGap) {
        sql.execute("select from " + settingsTable + " for update");
        S settings = projection.settings();
        if (madeWith(sql, settings, "") && !hasGap) {
            return;
        }
        if (hasGap || sql.one("select exists (select from " + numbersTable + ")", row -> row.getBoolean(1))) {
            LOG.infof(
                    "%s rebuilds its figures, as %s",
                    service.name(), hasGap ? "a record is missing" : "a setting has changed");
            projection.clear(sql);
            sql.execute("delete from " + numbersTable);
            export.read(runs -> projection.apply(
                            sql,
                            settings,
                            runs.stream()
                                    .map(run -> new RunChanges.Change(null, run))
                                    .toList()))
                    .forEach((partition, number) -> setNumber(sql, partition, number));
            sql.announce(kinds);
        }
        sql.execute("update " + settingsTable + " set fingerprint = ?", Fingerprint.of(settings));
    }

    private boolean madeWith(Sql sql, S settings, String lock) {
        return sql.one("select fingerprint from " + settingsTable + lock, row -> row.getString(1))
                .equals(Fingerprint.of(settings));
    }

    private void setNumber(Sql sql, int partition, long number) {
        sql.execute(
                "insert into " + numbersTable
                        + " values (?, ?) on conflict (kafka_partition) do update set number = excluded.number",
                partition,
                number);
    }
}
