package io.sluice.collector.live;

import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.site.Site;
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

    private final String cluster;
    private final Slurmrestd slurm;

    private final Publisher publisher;
    private final Database database;
    private final News news = new News();
    private Set<String> rejections = Set.of();

    private final CatchUp catchUp;

    AccountingPoll(String cluster, Slurmrestd slurm, Site.Slurmrestd settings, Publisher publisher, Database database) {
        this.cluster = cluster;
        this.slurm = slurm;
        this.catchUp = new CatchUp(settings.history(), settings.accountingPoll());
        this.publisher = publisher;
        this.database = database;
    }

    @Override
    public void run() throws IOException {
        readSettings();
        long now = Instant.now().getEpochSecond();
        long from = catchUp.begin(caughtUpUntil(), now);
        while (from < now) {
            long to = Math.min(now, from + WINDOW_SECONDS);
            readEndedRuns(from, to);
            if (catchUp.reached(to)) {
                database.run(sql -> sql.execute(
                        "insert into collector.caught_up values (?, ?) on conflict (cluster) do update set until = excluded.until",
                        cluster,
                        to));
            }
            from = to;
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
