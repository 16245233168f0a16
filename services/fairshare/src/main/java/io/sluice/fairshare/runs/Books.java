package io.sluice.fairshare.runs;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.PrioritySettings;
import io.sluice.fairshare.usage.Decay;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens each cluster's {@link Book}. */
@Startup
@Singleton
public class Books {
    /** Runs that ended less long ago are not summed ahead, so that the moment of a recent sshare can be asked for. */
    private static final long UNSETTLED_SECONDS = 900;

    private final Site site;
    private final Clusters clusters;
    private final RunFollower runs;
    private final Map<String, Memory> memories = new ConcurrentHashMap<>();

    Books(Site site, Clusters clusters, RunFollower runs) {
        this.site = site;
        this.clusters = clusters;
        this.runs = runs;
        clusters.announceOn(ClusterFact.class, "fairshare", "priorities");
    }

    /** The clusters with associations, or the one that is asked for. Throws a {@link Problem} if there is none. */
    public List<String> names(@Nullable String asked) {
        List<String> names = clusters.all(ClusterFact.Associations.class).stream()
                .map(ClusterFact::cluster)
                .filter(name -> asked == null || asked.equals(name))
                .toList();
        if (names.isEmpty()) {
            throw Problem.notFound("fairshare needs the associations of " + requireNonNullElse(asked, "a cluster")
                    + "; follow it, or import the file of 'sacctmgr dump'");
        }
        return names;
    }

    /** Likewise, where only one will do. */
    public String name(@Nullable String asked) {
        List<String> names = names(asked);
        if (names.size() > 1) {
            throw Problem.badRequest("say which 'cluster': " + String.join(", ", names));
        }
        return names.get(0);
    }

    /** The book is of use only within the query. */
    public <T> T read(String cluster, Function<Book, T> query) {
        Optional<PrioritySettings> told =
                clusters.fact(cluster, ClusterFact.Settings.class).map(ClusterFact.Settings::priority);
        PrioritySettings settings = told.orElse(PrioritySettings.DEFAULTS);
        long halfLife = site.cluster(cluster)
                .map(Site.Cluster::halfLife)
                .map(Duration::toSeconds)
                .orElse(settings.halfLifeSeconds());
        Decay decay = new Decay(
                halfLife, settings.passSeconds(), settings.bootTime(), settings.resetPeriod(), site.timezone());
        ClusterFact.Associations associations =
                clusters.fact(cluster, ClusterFact.Associations.class).orElseThrow();
        ClusterFact.Shares sshare =
                clusters.fact(cluster, ClusterFact.Shares.class).orElse(null);
        List<ClusterFact.Removal> removals = clusters.fact(cluster, ClusterFact.Removals.class)
                .map(ClusterFact.Removals::removals)
                .orElse(List.of());
        long now = Instant.now().getEpochSecond();
        long settled = Math.min(now - UNSETTLED_SECONDS, sshare == null ? now : sshare.at());
        Memory memory = memories.computeIfAbsent(cluster, name -> new Memory(name, runs));
        return runs.projector.read((sql, rates) -> query.apply(new Book(
                sql,
                memory.refresh(sql, rates, associations, removals, decay, settled),
                told.orElse(null),
                sshare,
                rates,
                now)));
    }
}
