package io.sluice.fragmentation.alerts;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Topic;
import io.sluice.fragmentation.stranding.GpuNodes;
import io.sluice.fragmentation.stranding.Holders;
import io.sluice.fragmentation.stranding.Stranding;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Raises an alert when a node's GPUs have been stranded for the grace period, and resolves it when they no longer are.
 * Time is that of the polls, so nothing happens while a cluster's data is stale, nor for imported nodes.
 */
@Startup
@Singleton
class StrandingAlerts {
    private static final String KIND = "stranded-gpus";
    private static final int JOBS_NAMED = 10;

    private record Episode(String node, long since, boolean alerted) {}

    private final Kit.Service service;
    private final Clusters clusters;
    private final GpuNodes gpuNodes;
    private final Holders holders;
    private final long graceSeconds;
    private final Map<String, ClusterFact.Poll> judged = new HashMap<>();

    StrandingAlerts(Kit kit, Site site, Clusters clusters, GpuNodes gpuNodes, Holders holders, Loops loops) {
        this.service = kit.service("fragmentation");
        this.clusters = clusters;
        this.gpuNodes = gpuNodes;
        this.holders = holders;
        this.graceSeconds = site.fragmentation().grace().toSeconds();
        loops.start("Watching for stranded GPUs", Duration.ofMillis(250), this::judgeNewPolls);
    }

    private void judgeNewPolls() {
        for (ClusterFact.Poll poll : clusters.all(ClusterFact.Poll.class)) {
            if (!poll.equals(judged.get(poll.cluster())) && !poll.staleAt(Instant.now())) {
                service.database().run(sql -> judge(sql, poll));
                judged.put(poll.cluster(), poll);
            }
        }
    }

    private void judge(Sql sql, ClusterFact.Poll poll) {
        String cluster = poll.cluster();
        Map<String, GpuNodes.GpuNode> stranded = GpuNodes.stranded(gpuNodes.of(cluster));
        sql.execute("lock table fragmentation.episode in exclusive mode");
        sql.execute(
                "insert into fragmentation.episode select ?, unnest(?::text[]), ?, false on conflict do nothing",
                cluster,
                stranded.keySet().toArray(String[]::new),
                poll.at());
        Map<String, Episode> due = new TreeMap<>();
        for (Episode episode : sql.list(
                "select node, since, alerted from fragmentation.episode where cluster = ?",
                row -> new Episode(row.getString(1), row.getLong(2), row.getBoolean(3)),
                cluster)) {
            if (!stranded.containsKey(episode.node())) {
                end(sql, poll, episode);
            } else if (!episode.alerted() && poll.at() - episode.since() >= graceSeconds) {
                due.put(episode.node(), episode);
            }
        }
        Map<String, List<Holders.Holder>> held = holders.of(cluster, due.keySet());
        due.forEach((name, episode) ->
                raise(sql, poll, episode, requireNonNull(stranded.get(name)), held.getOrDefault(name, List.of())));
    }

    private void raise(
            Sql sql, ClusterFact.Poll poll, Episode episode, GpuNodes.GpuNode state, List<Holders.Holder> jobs) {
        ClusterFact.Node node = state.node();
        int gpus = state.gpus().stranded();
        String taken = state.gpus().cause() == Stranding.Cause.CPUS
                ? node.allocatedCpus() + " of its " + node.cpus() + " CPUs"
                : node.allocatedMemoryMib() + " of its " + node.memoryMib() + " MiB of memory";
        String named = jobs.stream().limit(JOBS_NAMED).map(Holders.Holder::job).collect(Collectors.joining(", "));
        sql.execute(
                "update fragmentation.episode set alerted = true where cluster = ? and node = ?",
                poll.cluster(),
                node.name());
        publish(
                sql,
                poll,
                episode,
                false,
                gpus + (gpus == 1 ? " GPU" : " GPUs") + " stranded on " + node.name(),
                "Jobs hold " + taken + " and only " + state.gpus().allocated() + " of its "
                        + state.gpus().total()
                        + " GPUs, which leaves too little for other jobs."
                        + (jobs.isEmpty() ? "" : " Jobs: " + named + (jobs.size() > JOBS_NAMED ? " and more." : ".")));
    }

    private void end(Sql sql, ClusterFact.Poll poll, Episode episode) {
        sql.execute("delete from fragmentation.episode where cluster = ? and node = ?", poll.cluster(), episode.node());
        if (episode.alerted()) {
            publish(sql, poll, episode, true, "GPUs on " + episode.node() + " are no longer stranded", "");
        }
    }

    private void publish(Sql sql, ClusterFact.Poll poll, Episode episode, boolean resolved, String title, String text) {
        String id = String.join("/", KIND, poll.cluster(), episode.node(), Long.toString(episode.since()));
        service.outbox()
                .add(sql, Topic.ALERTS, 0, new Alert(id, KIND, poll.cluster(), resolved, poll.at(), title, text));
    }
}
