package io.sluice.collector.live;

import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.ClusterFact;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Asks slurmctld for its partitions, jobs and nodes: three calls a poll. */
final class ControllerPoll implements Loops.Pass {
    private final String cluster;
    private final Slurmrestd slurm;
    private final Duration interval;
    private final Publisher publisher;
    private final Clusters clusters;
    private final News news = new News();
    private Set<String> rejections = Set.of();

    ControllerPoll(String cluster, Slurmrestd slurm, Duration interval, Publisher publisher, Clusters clusters) {
        this.cluster = cluster;
        this.slurm = slurm;
        this.interval = interval;
        this.publisher = publisher;
        this.clusters = clusters;
    }

    @Override
    public void run() throws IOException {
        long began = Instant.now().getEpochSecond();
        Publication publication = publisher.begin();
        PollFindings findings = new PollFindings(publication, news::isNews);
        news.beginPoll();
        for (String listing : List.of("partitions", "jobs", "nodes")) {
            slurm.read("slurm", listing, findings);
        }
        clusters.nodes(cluster).stream().filter(node -> !findings.found(node)).forEach(publication::remove);
        publication.fact(new ClusterFact.Poll(cluster, began, interval.toSeconds()));
        publication.finish();
        news.published();
        rejections = findings.logRejections(cluster, rejections);
    }
}
