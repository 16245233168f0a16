package io.sluice.collector.reconcile;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.sluice.collector.live.Followed;
import io.sluice.collector.live.Followers;
import io.sluice.collector.live.Progress;
import io.sluice.collector.live.Windows;
import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.Run;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.merge.RunSpool;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/**
 * Compares the stored runs with slurmdbd's, on request and daily. A repair publishes slurmdbd's record, which has the
 * last word. A run that slurmdbd lacks is kept, as slurmdbd purges old ones.
 */
@Startup
@Singleton
class Reconciler {
    private static final Duration DAILY_PERIOD = Duration.ofDays(7);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    private static final int VANISHED_A_PASS = 100;

    private final RunExportClient export;
    private final Publisher publisher;
    private final Clusters clusters;

    Reconciler(Followers followers, RunExportClient export, Publisher publisher, Clusters clusters) {
        this.export = export;
        this.publisher = publisher;
        this.clusters = clusters;
        for (Followed cluster : followers.polled().values()) {
            followers.start(
                    cluster.name(),
                    "Reconciling the runs",
                    Collections.min(List.of(LONGEST_PAUSE, cluster.polling().reconciliation())),
                    () -> reconcileIfDue(cluster));
        }
    }

    /** For the runs that ended from one moment to before another. One runs at a time, to spare slurmdbd. Returns all of the cluster's vanished runs. */
    synchronized List<Run> reconcile(Followed cluster, long from, long to, boolean repairs, Comparison comparison)
            throws IOException {
        long now = Instant.now().getEpochSecond();
        long settled = now - 2 * (cluster.polling().accounting().toSeconds() + 1);
        Presence presence = clusters.presence();
        List<Run> vanished = new ArrayList<>();
        try (RunSpool ours = new RunSpool();
                RunSpool slurms = new RunSpool()) {
            export.read(cluster.name(), from, to, run -> {
                ours.add(run);
                if (presence.hasVanished(run)) {
                    vanished.add(run);
                }
            });
            Windows windows = new Windows(cluster.slurm());
            Set<String> unreadable = new LinkedHashSet<>();
            for (long last = Math.min(to - 1, now); last >= from; ) {
                long first = Math.max(from, last - windows.seconds());
                unreadable.addAll(windows.read(first, last, slurms::add));
                last = first - 1;
            }
            unreadable.forEach(cause -> comparison.unreadable(cluster.name(), cause));
            Publication publication = publisher.begin();
            Predicate<Run> isLost = run -> presence.hasVanished(run) && run.submit() < to && run.seenAt() >= from;
            for (int bucket = 0; bucket < RunSpool.BUCKETS; bucket++) {
                comparison.compare(
                        ours.merged(bucket), slurms.merged(bucket), settled, isLost, repairs ? publication::run : null);
            }
            publication.finish();
        }
        return vanished;
    }

    private void reconcileIfDue(Followed cluster) throws IOException {
        long now = Instant.now().getEpochSecond();
        Progress.State progress = cluster.progress().state();
        if (now - progress.reconciledAt() < cluster.polling().reconciliation().toSeconds()) {
            return;
        }
        Comparison comparison = new Comparison();
        // After a long stop it goes back to the last time.
        long from = Math.max(progress.since(), Math.min(progress.reconciledAt(), now - DAILY_PERIOD.toSeconds()));
        askAfter(cluster, reconcile(cluster, from, now + 1, true, comparison));
        Comparison.ComparisonTotal total = comparison.report().total();
        if (total.differing() > 0) {
            Logger.getLogger(Reconciler.class)
                    .warnf(
                            "%d runs of %s differed from slurmdbd's, and %d were repaired",
                            total.differing(), cluster.name(), total.repaired());
        }
        cluster.progress().reconciled(now, total.differing() - total.repaired());
    }

    /** When an admin fixes a runaway, slurmdbd ends it at its start, however long ago that was. */
    private void askAfter(Followed cluster, List<Run> vanished) throws IOException {
        Set<Run.Key> keys = vanished.stream().map(Run::key).collect(Collectors.toSet());
        List<Long> ends = vanished.stream()
                .map(run -> Math.max(
                        run.submit(),
                        Math.max(requireNonNullElse(run.start(), 0L), requireNonNullElse(run.eligible(), 0L))))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(ends);
        Publication publication = publisher.begin();
        Windows windows = new Windows(cluster.slurm());
        for (long end : ends.subList(0, Math.min(ends.size(), VANISHED_A_PASS))) {
            windows.readEndedAround(end, run -> {
                if (keys.contains(run.key())) {
                    publication.run(run);
                }
            });
        }
        publication.finish();
    }
}
