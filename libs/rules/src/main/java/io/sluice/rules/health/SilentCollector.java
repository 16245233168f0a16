package io.sluice.rules.health;

import io.sluice.contracts.ClusterFact;
import io.sluice.rules.ClusterCase;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** No poll of a cluster succeeds, so its figures fall behind. */
public final class SilentCollector implements Rule.OfCluster {
    public static final RuleType TYPE = RuleType.of(
                    "silent-collector", "No news of the cluster", SilentCollector::new, RuleType.Trait.SHARED)
            .urgentAfter(Duration.ofMinutes(30))
            .needing("a followed cluster");

    private final long after;

    private SilentCollector(Settings settings) {
        this.after = settings.seconds("after", Duration.ofMinutes(5));
    }

    @Override
    public void judge(ClusterCase cluster, Consumer<Verdict> verdicts) {
        ClusterFact.Poll poll = cluster.poll();
        if (!cluster.isPolled()) {
            return;
        }
        if (cluster.isFresh() || cluster.listening().silentSeconds(poll == null ? 0 : poll.at()) < after) {
            verdicts.accept(cluster.isFresh() ? Verdict.CLEAR : Verdict.NOT_YET);
        } else {
            verdicts.accept(Finding.of(
                    "no poll of slurmctld has succeeded"
                            + (poll == null ? "" : " since " + Instant.ofEpochSecond(poll.at()))
                            + ", so figures fall behind",
                    "See why with: sluice status"));
        }
    }
}
