package io.sluice.policy.live;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Codec;
import io.sluice.contracts.FileSystemState;
import io.sluice.contracts.Run;
import io.sluice.contracts.Samples;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.db.Sql;
import io.sluice.kit.messaging.Broker;
import io.sluice.kit.messaging.TopicTail;
import io.sluice.policy.SiteRules;
import io.sluice.policy.history.RunFollower;
import io.sluice.rules.ClusterCase;
import io.sluice.rules.Docket;
import io.sluice.rules.Sensors;
import io.sluice.rules.StorageCase;
import io.sluice.site.Site;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Gathers how things stand now: runs, nodes, samples and storage. Every replica has all of it. */
@Startup
@Singleton
public class Present {
    /** Samples from before a rule's time tell whether its streak began with work. */
    private static final Duration MARGIN = Duration.ofMinutes(15);

    /** At most this part of the time goes to reading runs anew. */
    private static final int READ_ONE_PART_IN = 10;

    private final Site site;
    private final Kit.Service service;
    private final Clusters clusters;
    private final RunFollower follower;
    private final Sensors sensors = new Sensors();
    private final TopicTail<Samples> samples;

    private Map<String, List<Run>> runs = Map.of();
    private long runsRevision = -1;
    private long runsDueNanos = System.nanoTime();
    private List<FileSystemState> storage = List.of();
    private long storageVersion = -1;

    Present(Site site, Kit kit, SiteRules rules, Clusters clusters, RunFollower follower, Broker broker, Loops loops) {
        this.site = site;
        this.service = kit.service("policy");
        this.clusters = clusters;
        this.follower = follower;
        this.samples = new TopicTail<>(
                Topic.SAMPLES,
                MARGIN.plusSeconds(rules.book().lookbackSeconds()),
                record -> record.nodes().forEach(sensors::add),
                broker,
                loops);
    }

    @Incoming("policy-storage")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        service.inbox()
                .handle(
                        record,
                        Topic.STORAGE,
                        state -> service.database()
                                .run(sql -> sql.execute(
                                        "insert into policy.filesystem as old values (?, 1, ?) on conflict (name) do update set version = old.version + 1, state = excluded.state",
                                        state.name(),
                                        record.value())));
    }

    /** Whether the samples from before the start have been read. */
    boolean isKnown() {
        return samples.heard().isPresent();
    }

    /** Has the docket judge all of it. */
    public synchronized void submit(Docket docket, long now) {
        service.database().snapshot(this::refresh);
        ClusterCase.Listening listening = samples.heard()
                .map(heard -> new ClusterCase.Listening(heard.since(), heard.until()))
                .orElse(new ClusterCase.Listening(now, now));
        Set<String> names = new TreeSet<>(clusters.names());
        names.addAll(runs.keySet());
        names.addAll(sensors.clusters());
        site.clusters().forEach(cluster -> names.add(cluster.name()));
        Presence presence = clusters.presence();
        for (String name : names) {
            docket.judge(new ClusterCase(
                    name,
                    site.cluster(name).filter(Site.Cluster::isPolled).isPresent(),
                    clusters.fact(name, ClusterFact.Poll.class).orElse(null),
                    clusters.nodes(name),
                    sensors.of(name, now),
                    runs.getOrDefault(name, List.of()).stream()
                            .filter(run -> !presence.hasVanished(run) && !run.overdue())
                            .toList(),
                    listening,
                    now));
        }
        Set<String> users = new HashSet<>();
        Predicate<String> isUser = name -> {
            if (users.isEmpty()) {
                clusters.all(ClusterFact.Associations.class)
                        .forEach(tree -> tree.associations().forEach(one -> users.add(one.user())));
            }
            return users.contains(name);
        };
        storage.forEach(state -> docket.judge(new StorageCase(state, isUser), now));
    }

    private boolean refresh(Sql sql) {
        long began = System.nanoTime();
        long revision = began - runsDueNanos < 0 ? runsRevision : follower.revision(sql);
        if (revision != runsRevision) {
            runs = follower.unended(sql);
            runsRevision = revision;
            runsDueNanos = began + READ_ONE_PART_IN * (System.nanoTime() - began);
        }
        long version = sql.one("select coalesce(sum(version), 0) from policy.filesystem", row -> row.getLong(1));
        if (version != storageVersion) {
            storage = sql
                    .list(
                            "select state from policy.filesystem",
                            row -> Codec.decode(row.getBytes(1), FileSystemState.class))
                    .stream()
                    .filter(state -> state.scan() != null || !state.limited().isEmpty())
                    .toList();
            storageVersion = version;
        }
        return true;
    }
}
