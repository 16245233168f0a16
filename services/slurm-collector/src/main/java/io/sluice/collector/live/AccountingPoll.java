package io.sluice.collector.live;

import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.ClusterFact;
import io.sluice.kit.Loops;
import java.io.IOException;
import java.time.Instant;

/**
 * Asks slurmdbd for the account tree and QOS, and for every run that has ended since the last time, which the
 * controller may have forgotten or overwritten. It stores how far it has come once Kafka has the runs, so that an outage of any length is caught up.
 */
final class AccountingPoll implements Loops.Pass {
    /** A run can have ended by slurmctld's clock at a time that this host's has not reached. */
    private static final long AHEAD_SECONDS = 60;

    /** Every midnight is at a multiple of this. */
    private static final long COVERAGE_STEP_SECONDS = 900;

    private final Followed cluster;
    private final Publisher publisher;
    private final News news = new News();
    private final CatchUp catchUp;
    private final Windows windows;
    private final LeftOut leftOut;

    AccountingPoll(Followed cluster, Publisher publisher) {
        this.cluster = cluster;
        this.publisher = publisher;
        this.catchUp = new CatchUp(cluster.polling().accounting());
        this.windows = new Windows(cluster.slurm());
        this.leftOut = new LeftOut(cluster.name());
    }

    @Override
    public void run() throws IOException {
        long now = Instant.now().getEpochSecond();
        for (long from = catchUp.begin(cluster.progress().state().until(), now); from < now; ) {
            long to = Math.min(now, from + windows.seconds());
            publishRuns(from, to == now ? now + AHEAD_SECONDS : to);
            if (catchUp.reached(to)) {
                cluster.progress().reached(to);
            }
            from = to;
        }
        // Last, so that a tree that cannot be read holds up no run.
        Publication publication = publisher.begin();
        Progress.State read = cluster.progress().state();
        publication.fact(new ClusterFact.Coverage(
                cluster.name(), read.since(), read.until() - read.until() % COVERAGE_STEP_SECONDS));
        cluster.slurm().accounts(new PollFindings(publication::run, publication::fact));
        publication.finish();
    }

    private void publishRuns(long from, long to) throws IOException {
        Publication publication = publisher.begin();
        news.beginPoll();
        leftOut.log(windows.read(from, to, run -> {
            if (news.isNews(run)) {
                publication.run(run);
            }
        }));
        publication.finish();
        news.published();
    }
}
