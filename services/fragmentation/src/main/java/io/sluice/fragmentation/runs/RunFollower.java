package io.sluice.fragmentation.runs;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.fragmentation.stranding.JobMix;
import io.sluice.fragmentation.stranding.SmallJob;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Sql;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.sluice.kit.projection.UnendedRuns;
import io.sluice.site.Site;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Keeps what this service needs of runs: those that have not ended, the shapes of GPU jobs, and from which day history is out of date. */
@Startup
@Singleton
public class RunFollower implements Projection<Days> {
    /** A cluster's runs that have not ended, and its recent jobs. */
    public record Present(List<Run> runs, JobMix mix) {}

    private record Remembered(long revision, Present present) {}

    private static final UnendedRuns UNENDED = new UnendedRuns(
            "fragmentation.unended",
            run -> run.holdsNodes() || (run.waiting() != null && run.requested().gpus() > 0));

    private final Site site;
    private final Projector<Days> projector;
    private final Map<String, Remembered> remembered = new ConcurrentHashMap<>();

    RunFollower(Kit kit, Site site, Projectors projectors) {
        this.site = site;
        this.projector = projectors.start(kit.service("fragmentation"), this, "gpus", "scatter", "stranded");
    }

    @Incoming("fragmentation-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    public Present present(String cluster) {
        return projector.read((sql, days) -> {
            long revision = projector.revision(sql);
            Remembered known = remembered.get(cluster);
            if (known == null || known.revision() != revision) {
                int today = DailyShapes.lastDay(sql, cluster);
                known = new Remembered(
                        revision,
                        new Present(
                                UNENDED.of(sql, cluster),
                                shapes(sql, cluster, today).mixOn(today)));
                remembered.put(cluster, known);
            }
            return known.present();
        });
    }

    /** Those that tell the mix of this day and any later one. */
    public DailyShapes shapes(String cluster, int firstDay) {
        return projector.read((sql, days) -> shapes(sql, cluster, firstDay));
    }

    /** The last day on which a GPU job started. */
    public int lastDay(String cluster) {
        return projector.read((sql, days) -> DailyShapes.lastDay(sql, cluster));
    }

    @Override
    public Days settings() {
        return new Days(site.timezone());
    }

    @Override
    public void apply(Sql sql, Days days, List<RunChanges.Change> changes) {
        UNENDED.apply(sql, changes);
        DailyShapes.apply(sql, days, changes);
        OutdatedDays.mark(sql, days, changes);
    }

    @Override
    public void clear(Sql sql) {
        UNENDED.clear(sql);
        DailyShapes.clear(sql);
    }

    private DailyShapes shapes(Sql sql, String cluster, int firstDay) {
        return DailyShapes.read(sql, cluster, firstDay, SmallJob.fallback(site.fragmentation()));
    }
}
