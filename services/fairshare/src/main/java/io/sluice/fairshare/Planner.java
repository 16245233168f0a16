package io.sluice.fairshare;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Plan;
import io.sluice.contracts.Topic;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.messaging.Broker;
import jakarta.inject.Singleton;

/** Gives plans the accounts to start from, and hands them to the collector. */
@Singleton
public class Planner {
    /** Keeps a plan within one Kafka record. */
    private static final int MAX_CHANGES = 200_000;

    private final Clusters clusters;
    private final Broker broker;

    Planner(Clusters clusters, Broker broker) {
        this.clusters = clusters;
        this.broker = broker;
    }

    /** As last polled or imported. Throws a {@link Problem} if they are not known. */
    public AccountBook accounts(String cluster) {
        clusters.catchUp();
        return clusters.accounts(cluster)
                .orElseThrow(() -> Problem.notFound("the associations of " + cluster + " are not known yet"));
    }

    public Plan publish(Plan plan) {
        if (plan.changes().size() > MAX_CHANGES) {
            throw Problem.badRequest("a plan is limited to " + MAX_CHANGES + " changes");
        }
        Broker.await(broker.send(Topic.PLANS, 0, plan));
        return plan;
    }
}
