package io.sluice.kit.projection;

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

    public <S> Projector<S> start(Kit.Service service, Projection<S> projection) {
        Projector<S> projector = new Projector<>(service, projection, clusters, export);
        loops.start("Keeping the settings of " + service.name(), Duration.ofSeconds(2), projector::followSettings);
        return projector;
    }
}
