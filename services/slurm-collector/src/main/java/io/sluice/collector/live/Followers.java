package io.sluice.collector.live;

import io.quarkus.runtime.Startup;
import io.sluice.collector.publish.Publisher;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Database;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Follows each cluster that has a slurmrestd in the site's file. */
@Startup
@Singleton
class Followers {
    private final Map<String, List<Loops.Loop>> polls = new TreeMap<>();

    Followers(Site site, Kit kit, Publisher publisher, Clusters clusters, Loops loops) {
        Database database = kit.service("collector").database();
        for (Site.Cluster cluster : site.clusters()) {
            Site.Slurmrestd settings = cluster.slurmrestd();
            if (settings != null) {
                String name = cluster.name();
                Slurmrestd slurm = new Slurmrestd(name, settings);
                polls.put(
                        name,
                        List.of(
                                loops.start(
                                        "Polling slurmctld of " + name,
                                        settings.poll(),
                                        new ControllerPoll(name, slurm, settings.poll(), publisher, clusters)),
                                loops.start(
                                        "Polling slurmdbd of " + name,
                                        settings.accountingPoll(),
                                        new AccountingPoll(name, slurm, settings, publisher, database))));
            }
        }
    }

    Set<String> names() {
        return polls.keySet();
    }

    /** Why the last poll failed, if it did. */
    Optional<String> failure(String cluster) {
        return polls.getOrDefault(cluster, List.of()).stream()
                .flatMap(loop -> loop.failure().stream())
                .findFirst();
    }
}
