package io.sluice.collector.live;

import io.quarkus.runtime.Startup;
import io.sluice.collector.jobcomp.JobcompReader;
import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.ClusterFact;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Database;
import io.sluice.kit.messaging.Broker;
import io.sluice.site.Site;
import io.sluice.slurm.Slurm;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Follows each cluster through the sources that the site's file gives it. */
@Startup
@Singleton
public class Followers {
    /** A Slurm that does not answer is asked ever more rarely, up to this. */
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(2);

    private static final int POLLS_AN_SSHARE = 10;
    private static final Duration BACKFILL_PAUSE = Duration.ofSeconds(10);

    private final Map<String, Followed> polled = new TreeMap<>();
    private final Map<String, List<Loops.Loop>> work = new ConcurrentHashMap<>();
    private final Loops loops;

    Followers(Site site, Kit kit, Publisher publisher, Clusters clusters, Broker broker, Loops loops) {
        this.loops = loops;
        Database database = kit.service("collector").database();
        for (Site.Cluster cluster : site.clusters()) {
            String name = cluster.name();
            if (cluster.isPolled()) {
                Followed followed =
                        new Followed(name, cluster.polling(), new Slurm(cluster), new Progress(database, name));
                polled.put(name, followed);
                start(
                        name,
                        "Polling slurmctld",
                        cluster.polling().controller(),
                        new ControllerPoll(followed, publisher, clusters));
                start(
                        name,
                        "Polling slurmdbd",
                        cluster.polling().accounting(),
                        new AccountingPoll(followed, publisher));
                // A cluster is followed well without sshare, so a failure here is only logged.
                loops.start(
                        "Polling sshare of " + name,
                        cluster.polling().accounting().multipliedBy(POLLS_AN_SSHARE),
                        LONGEST_BACK_OFF,
                        () -> publishShares(followed, publisher));
                start(name, "Reading the history", BACKFILL_PAUSE, new Backfill(followed, publisher));
            }
            if (cluster.jobcomp() != null) {
                start(
                        name,
                        "Reading the Kafka plugin's messages",
                        Duration.ZERO,
                        new JobcompReader(name, cluster.jobcomp(), publisher, broker, database));
            }
        }
        clusters.announceOn(ClusterFact.class, "clusters");
    }

    /** By name. */
    public Map<String, Followed> polled() {
        return Collections.unmodifiableMap(polled);
    }

    /** Starts a loop whose failures are the cluster's. */
    public final void start(String cluster, String task, Duration pause, Loops.Pass pass) {
        work.computeIfAbsent(cluster, name -> new CopyOnWriteArrayList<>())
                .add(loops.start(task + " of " + cluster, pause, LONGEST_BACK_OFF, pass));
    }

    /** Why a source fails, if one does. */
    Optional<String> failure(String cluster) {
        return work.getOrDefault(cluster, List.of()).stream()
                .flatMap(loop -> loop.failure().stream())
                .findFirst()
                .or(() -> Optional.ofNullable(polled.get(cluster))
                        .flatMap(followed -> followed.slurm().trouble()));
    }

    private static void publishShares(Followed cluster, Publisher publisher) throws IOException {
        Publication publication = publisher.begin();
        cluster.slurm().shares(new PollFindings(publication::run, publication::fact));
        publication.finish();
    }
}
