package io.sluice.fairshare.sync;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Topic;
import io.sluice.fairshare.Planner;
import io.sluice.kit.Loops;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.messaging.Broker;
import io.sluice.site.Sheets;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Plans account syncs: from a sheet that is handed in, and on schedule from those of the site's file. */
@Startup
@Singleton
class Syncs {
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);

    private final Clusters clusters;
    private final Planner planner;
    private final Broker broker;
    private final SortedMap<String, Loops.Loop> scheduled = new TreeMap<>();

    Syncs(Site site, Clusters clusters, Planner planner, Broker broker, Loops loops) {
        this.clusters = clusters;
        this.planner = planner;
        this.broker = broker;
        for (Site.Cluster cluster : site.clusters()) {
            Site.AccountSync sync = cluster.changes().sync();
            if (sync != null) {
                scheduled.put(
                        cluster.name(),
                        loops.start(
                                "The account sync of " + cluster.name(),
                                sync.every(),
                                LONGEST_BACK_OFF,
                                () -> planOnSchedule(cluster.name(), sync)));
            }
        }
    }

    /** Throws a {@link Problem} with the cause. */
    Plan plan(String cluster, String under, byte[] sheet, String author, boolean mayShrink) {
        Set<String> qos = clusters.fact(cluster, ClusterFact.QosList.class)
                .map(list -> list.byName().keySet())
                .orElse(Set.of());
        Sync.Known known = new Sync.Known(
                qos,
                clusters.fact(cluster, ClusterFact.Coordinators.class)
                        .map(ClusterFact.Coordinators::usersByAccount)
                        .orElseGet(TreeMap::new));
        Roster roster = Problem.ifWrong(() -> RosterReader.read(sheet));
        if (author.isEmpty() && !roster.endsWhole()) {
            throw Problem.badRequest(
                    "the sheet's last row has no line end, so it may be cut off; if it is whole, add one");
        }
        Sync sync = Problem.ifWrong(() -> new Sync(roster, planner.accounts(cluster), under, known, mayShrink));
        publishAddresses(cluster, roster);
        return planner.publish(
                Plan.now(cluster, Plan.Source.ACCOUNT_SYNC, under, author, sync.changes(), sync.notes()));
    }

    /** By cluster. */
    SortedMap<String, Loops.Loop> scheduled() {
        return scheduled;
    }

    /** They change nothing in Slurm, so they wait for no approval. */
    private synchronized void publishAddresses(String cluster, Roster roster) {
        clusters.catchUp();
        SortedMap<String, String> known = clusters.fact(cluster, ClusterFact.Addresses.class)
                .map(ClusterFact.Addresses::byUser)
                .orElseGet(TreeMap::new);
        ClusterFact.Addresses addresses = new ClusterFact.Addresses(cluster, roster.addressesOver(known));
        if (!addresses.byUser().equals(known)) {
            Broker.await(broker.put(Topic.CLUSTERS, addresses.key(), addresses));
        }
    }

    private void planOnSchedule(String cluster, Site.AccountSync sync) throws IOException, InterruptedException {
        while (clusters.fact(cluster, ClusterFact.Associations.class).isEmpty()) {
            Thread.sleep(1000);
        }
        plan(cluster, sync.under(), Sheets.read(sync.sheet()), "", false);
    }
}
