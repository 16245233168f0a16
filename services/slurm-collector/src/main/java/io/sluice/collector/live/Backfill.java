package io.sluice.collector.live;

import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.kit.Loops;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Reads slurmdbd's history from before the first start, the latest first. It stores how far it has come once Kafka has the runs, so it resumes after any stop. */
final class Backfill implements Loops.Pass {
    private final Followed cluster;
    private final Publisher publisher;
    private final Windows windows;
    private final LeftOut leftOut;

    Backfill(Followed cluster, Publisher publisher) {
        this.cluster = cluster;
        this.publisher = publisher;
        this.windows = new Windows(cluster.slurm());
        this.leftOut = new LeftOut(cluster.name());
    }

    /** Back to when history is wanted. */
    static long goal(Followed cluster) {
        return Math.max(1, Instant.now().minus(cluster.polling().history()).getEpochSecond());
    }

    @Override
    public void run() throws IOException, InterruptedException {
        long goal = goal(cluster);
        for (long to = cluster.progress().state().since(); to > goal; ) {
            long from = Math.max(goal, to - windows.seconds());
            long began = System.nanoTime();
            Publication publication = publisher.begin();
            leftOut.log(windows.read(from, to, publication::run));
            publication.finish();
            cluster.progress().reachedBack(from);
            to = from;
            // slurmdbd gets a third of the time for its other work.
            TimeUnit.NANOSECONDS.sleep((System.nanoTime() - began) / 2);
        }
    }
}
