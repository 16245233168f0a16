package io.sluice.fragmentation.alerts;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Alerts;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Topic;
import io.sluice.fragmentation.live.Surveys;
import io.sluice.fragmentation.stranding.NodeView;
import io.sluice.fragmentation.stranding.Survey;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Follows each node's {@link Episode}, and publishes its alert. Time is that of the polls, so nothing happens while a
 * cluster's data is stale, nor for imported nodes.
 */
@Startup
@Singleton
class StrandingAlerts {
    private static final String KIND = "stranded-gpus";
    private static final String TABLE = "fragmentation.episode";
    private static final String COLUMNS = "node, since, last_poll, last_stranded, stranded_seconds, told";

    /** A poll, and the second at which the next grace ends if it goes on as that found it. */
    private record Judged(ClusterFact.Poll poll, long nextDue) {}

    private final Kit.Service service;
    private final Clusters clusters;
    private final Surveys surveys;
    private final long graceSeconds;
    private final Map<String, Judged> judged = new HashMap<>();

    StrandingAlerts(Kit kit, Site site, Clusters clusters, Surveys surveys, Loops loops) {
        this.service = kit.service("fragmentation");
        this.clusters = clusters;
        this.surveys = surveys;
        this.graceSeconds = site.fragmentation().grace().toSeconds();
        loops.start("Watching for stranded GPUs", Duration.ofMillis(250), this::judgeNewPolls);
    }

    private void judgeNewPolls() {
        for (ClusterFact.Poll poll : clusters.all(ClusterFact.Poll.class)) {
            Instant now = Instant.now();
            // A poll vouches for the time until the next is due.
            long until = Math.max(poll.at(), Math.min(now.getEpochSecond(), poll.at() + poll.intervalSeconds()));
            Judged last = judged.get(poll.cluster());
            if ((last == null || !poll.equals(last.poll()) || until >= last.nextDue()) && !poll.staleAt(now)) {
                Survey survey = surveys.of(poll.cluster());
                judged.put(
                        poll.cluster(),
                        new Judged(poll, service.database().transaction(sql -> judge(sql, poll, until, survey))));
            }
        }
    }

    /** Returns when the next grace ends. */
    private long judge(Sql sql, ClusterFact.Poll poll, long until, Survey survey) {
        sql.execute("lock table " + TABLE + " in exclusive mode");
        Map<String, Episode> before = read(sql, poll.cluster());
        if (before.values().stream().anyMatch(episode -> episode.lastPoll() > poll.at())) {
            return Long.MAX_VALUE; // another replica has judged a later poll
        }
        Map<String, Episode> after = new HashMap<>();
        List<Alert> alerts = new ArrayList<>();
        for (NodeView node : survey.nodes()) {
            if (node.gpus().stranded() > 0) {
                Episode episode = requireNonNullElse(before.remove(node.name()), Episode.at(poll.at()))
                        .stranded(poll.at(), poll.staleAfterSeconds());
                after.put(
                        node.name(),
                        episode.isDue(graceSeconds - (until - poll.at()))
                                ? tell(alerts, poll, episode, node, survey.jobsBlockedBy(node))
                                : episode);
            }
        }
        before.forEach((node, episode) -> episode.clear(poll.at(), graceSeconds)
                .ifPresentOrElse(
                        goesOn -> after.put(node, goesOn),
                        () -> add(alerts, poll, episode, Alert.State.RESOLVED, Wording.resolved(node))));
        write(sql, poll.cluster(), after);
        if (!alerts.isEmpty()) {
            service.outbox().add(sql, Topic.ALERTS, 0, new Alerts(alerts));
        }
        return after.values().stream()
                .filter(episode -> episode.told() == null && episode.lastStranded() == poll.at())
                .mapToLong(episode -> poll.at() + graceSeconds - episode.strandedSeconds())
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private static Episode tell(
            List<Alert> alerts, ClusterFact.Poll poll, Episode episode, NodeView node, int jobsBlocked) {
        Episode told = episode.told(jobsBlocked > 0 ? Alert.Severity.URGENT : Alert.Severity.WARNING);
        if (!told.equals(episode)) {
            add(alerts, poll, told, Alert.State.OPEN, Wording.open(node, jobsBlocked));
        }
        return told;
    }

    /** Nothing for an episode that is too short to be told. */
    private static void add(
            List<Alert> alerts, ClusterFact.Poll poll, Episode episode, Alert.State state, Alert.Words words) {
        if (episode.told() != null) {
            String id = String.join("/", KIND, poll.cluster(), words.place(), Long.toString(episode.since()));
            alerts.add(new Alert(
                    id,
                    KIND,
                    poll.cluster(),
                    episode.told(),
                    state,
                    poll.at(),
                    true,
                    words,
                    Alert.Whose.NOBODY,
                    "/gpus"));
        }
    }

    private static Map<String, Episode> read(Sql sql, String cluster) {
        Map<String, Episode> episodes = new TreeMap<>();
        sql.stream(
                "select " + COLUMNS + " from " + TABLE + " where cluster = ?",
                row -> Map.entry(
                        row.getString(1),
                        new Episode(
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5),
                                row.getString(6).isEmpty() ? null : Alert.Severity.valueOf(row.getString(6)))),
                episode -> episodes.put(episode.getKey(), episode.getValue()),
                cluster);
        return episodes;
    }

    private static void write(Sql sql, String cluster, Map<String, Episode> episodes) {
        sql.execute("delete from " + TABLE + " where cluster = ?", cluster);
        sql.copy(TABLE + " (cluster, " + COLUMNS + ")", episodes.entrySet(), (entry, row) -> {
            Episode episode = entry.getValue();
            row.add(cluster)
                    .add(entry.getKey())
                    .add(episode.since())
                    .add(episode.lastPoll())
                    .add(episode.lastStranded())
                    .add(episode.strandedSeconds())
                    .add(Objects.toString(episode.told(), ""));
        });
    }
}
