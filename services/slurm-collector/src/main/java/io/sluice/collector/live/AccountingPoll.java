package io.sluice.collector.live;

import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * Asks slurmdbd for the account tree and QOS, and for every run that has ended since the last time, which the
 * controller may have forgotten or overwritten. It reads a day at a time and stores how far it has come once Kafka
 * has the runs, so that a first start or a long outage is caught up and can be resumed.
 */
final class AccountingPoll implements Loops.Pass {
    private static final long WINDOW_SECONDS = Duration.ofDays(1).toSeconds();

    /** slurmctld queues records while slurmdbd is busy or away, so they can arrive well after their end. */
    private static final long OVERLAP_SECONDS = Duration.ofMinutes(15).toSeconds();

    private final String cluster;
    private final Slurmrestd slurm;
    private final Duration history;
    private final Publisher publisher;
    private final Database database;
    private final News news = new News();
    private Set<String> rejections = Set.of();

    /** After an outage, its whole span is read once more when the queue has had time to drain. */
    private long gapStart = Long.MAX_VALUE;

    private long gapDrainedAt;

    AccountingPoll(String cluster, Slurmrestd slurm, Duration history, Publisher publisher, Database database) {
        this.cluster = cluster;
        this.slurm = slurm;
        this.history = history;
        this.publisher = publisher;
        this.database = database;
    }

    @Override
    public void run() throws IOException {
        readSettings();
        long now = Instant.now().getEpochSecond();
        Optional<Long> caughtUp = caughtUpUntil();
        long from = caughtUp.orElse(now - history.toSeconds()) - OVERLAP_SECONDS;
        if (caughtUp.isPresent() && now - caughtUp.get() > OVERLAP_SECONDS / 2) {
            gapStart = Math.min(gapStart, from);
            gapDrainedAt = now + OVERLAP_SECONDS / 2;
        } else if (now >= gapDrainedAt) {
            from = Math.min(from, gapStart);
        }
        while (from < now) {
            long to = Math.min(now, from + WINDOW_SECONDS);
            readEndedRuns(from, to);
            database.run(sql -> sql.execute(
                    "insert into collector.caught_up values (?, ?) on conflict (cluster) do update set until = excluded.until",
                    cluster,
                    to));
            from = to;
        }
        if (now >= gapDrainedAt) {
            gapStart = Long.MAX_VALUE;
        }
    }

    private void readSettings() throws IOException {
        Publication publication = publisher.begin();
        PollFindings findings = new PollFindings(publication, run -> false);
        slurm.read("slurmdb", "associations", findings);
        slurm.read("slurmdb", "qos", findings);
        slurm.read("slurmdb", new AccountingQueries(slurm.version()).accounts(), findings);
        publication.finish();
    }

    /** A record that has not ended is left to the controller: in slurmdbd it may be a runaway that ended long ago. */
    private void readEndedRuns(long from, long to) throws IOException {
        Publication publication = publisher.begin();
        PollFindings findings = new PollFindings(publication, run -> run.state().hasEnded() && news.isNews(run));
        news.beginPoll();
        for (String query : new AccountingQueries(slurm.version()).runs(cluster, from, to)) {
            slurm.read("slurmdb", query, findings);
        }
        publication.finish();
        news.published();
        rejections = findings.logRejections(cluster, rejections);
    }

    private Optional<Long> caughtUpUntil() {
        return database
                .transaction(sql -> sql.list(
                        "select until from collector.caught_up where cluster = ?", row -> row.getLong(1), cluster))
                .stream()
                .findFirst();
    }
}
