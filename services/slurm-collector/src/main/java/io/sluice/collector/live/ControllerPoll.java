package io.sluice.collector.live;

import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Asks slurmctld for its partitions, jobs and nodes, and publishes what has changed. */
final class ControllerPoll implements Loops.Pass {
    private final Followed cluster;
    private final Publisher publisher;
    private final Clusters clusters;
    private final News news = new News();
    private final LeftOut leftOut;

    ControllerPoll(Followed cluster, Publisher publisher, Clusters clusters) {
        this.cluster = cluster;
        this.publisher = publisher;
        this.clusters = clusters;
        this.leftOut = new LeftOut(cluster.name());
    }

    @Override
    public void run() throws IOException {
        long began = Instant.now().getEpochSecond();
        List<Run> runs = new ArrayList<>();
        Map<String, ClusterFact> facts = new LinkedHashMap<>();
        PollFindings findings = new PollFindings(runs::add, fact -> facts.put(fact.key(), fact));
        cluster.slurm().controller(findings);

        Publication publication = publisher.begin();
        news.beginPoll();
        runs.stream().filter(news::isNews).forEach(publication::run);
        facts.values().forEach(publication::fact);
        clusters.nodes(cluster.name()).stream()
                .filter(node -> !facts.containsKey(node.key()))
                .forEach(publication::remove);
        publication.fact(ClusterFact.Queue.of(
                cluster.name(),
                runs.stream()
                        .filter(run -> run.end() == null)
                        .map(Run::jobId)
                        .collect(Collectors.toCollection(TreeSet::new))));
        publication.fact(new ClusterFact.Poll(
                cluster.name(), began, cluster.polling().controller().toSeconds()));
        publication.finish();
        news.published();
        leftOut.log(findings.rejections);
    }
}
