package io.sluice.collector.publish;

import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.messaging.Broker;
import jakarta.inject.Singleton;

/** Starts {@link Publication}s. */
@Singleton
public class Publisher {
    private final Broker broker;
    private final Clusters clusters;

    Publisher(Broker broker, Clusters clusters) {
        this.broker = broker;
        this.clusters = clusters;
    }

    public Publication begin() {
        return new Publication(broker, clusters, null);
    }

    /** Its records carry marks, by which the services report their progress. */
    public Publication beginImport(String importId) {
        return new Publication(broker, clusters, importId);
    }
}
