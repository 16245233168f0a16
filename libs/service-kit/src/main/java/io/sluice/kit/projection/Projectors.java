package io.sluice.kit.projection;

import io.sluice.contracts.ClusterFact;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Makes a service's {@link Projector}. */
@Singleton
public class Projectors {
    private final Clusters clusters;
    private final RunExportClient export;
    private final Loops loops;

    Projectors(Clusters clusters, RunExportClient export, Loops loops) {
        this.clusters = clusters;
        this.export = export;
        this.loops = loops;
    }

    /** The kinds are those of the answers that are made from the projection, and rolled up along the account tree. */
    public <S> Projector<S> start(Kit.Service service, Projection<S> projection, String... kinds) {
        Projector<S> projector = new Projector<>(service, projection, clusters, export, kinds);
        clusters.announceOn(ClusterFact.Associations.class, kinds);
        loops.start("Keeping the settings of " + service.name(), Duration.ofSeconds(2), projector::followSettings);
        return projector;
    }
}
