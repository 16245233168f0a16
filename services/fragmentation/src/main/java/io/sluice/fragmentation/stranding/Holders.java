package io.sluice.fragmentation.stranding;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.formats.grammar.HostList;
import io.sluice.kit.Kit;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import io.sluice.kit.db.Sql;
import io.sluice.kit.projection.Projection;
import io.sluice.kit.projection.Projector;
import io.sluice.kit.projection.Projectors;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** The runs that hold each node now. */
@Startup
@Singleton
public class Holders implements Projection<String> {
    public record Holder(String job, String account, String user) {}

    private static final String TABLE = "fragmentation.holder";

    private final Clusters clusters;
    private final Projector<String> projector;

    Holders(Kit kit, Clusters clusters, Projectors projectors) {
        this.clusters = clusters;
        this.projector = projectors.start(kit.service("fragmentation"), this);
    }

    @Incoming("fragmentation-runs")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        projector.accept(record);
    }

    /** For those of the nodes that are held. */
    public Map<String, List<Holder>> of(String cluster, Set<String> nodes) {
        Map<String, List<Holder>> byNode = new HashMap<>();
        if (nodes.isEmpty()) {
            return byNode;
        }
        Presence presence = clusters.presence();
        // Of a requeued or resized job, only the last run can hold nodes.
        projector
                .read((sql, settings) -> sql.list(
                        "select distinct on (job_id) job_id, seen_at, nodes, job, account, user_name from " + TABLE
                                + " where cluster = ? order by job_id, submit desc",
                        row -> Map.entry(
                                presence.hasVanished(cluster, row.getLong(1), row.getLong(2)) ? "" : row.getString(3),
                                new Holder(row.getString(4), row.getString(5), row.getString(6))),
                        cluster))
                .forEach(held -> hosts(held.getKey()).stream()
                        .filter(nodes::contains)
                        .forEach(node -> byNode.computeIfAbsent(node, name -> new ArrayList<>())
                                .add(held.getValue())));
        return byNode;
    }

    @Override
    public String settings() {
        return "none";
    }

    @Override
    public void apply(Sql sql, String settings, List<RunChanges.Change> changes) {
        sql.deleteRuns(TABLE, RunChanges.replaced(changes));
        sql.copy(
                TABLE + " (submit, job_id, cluster, job, account, user_name, nodes, seen_at)",
                RunChanges.current(changes).stream().filter(Run::holdsNodes).toList(),
                (run, row) -> row.add(run.submit())
                        .add(run.jobId())
                        .add(run.cluster())
                        .add(run.job())
                        .add(run.account())
                        .add(run.user())
                        .add(run.nodes())
                        .add(run.seenAt()));
    }

    @Override
    public void clear(Sql sql) {
        sql.execute("delete from " + TABLE);
    }

    /** A damaged list in an imported file names no node, and must not hide the other jobs. */
    private static List<String> hosts(String list) {
        try {
            return HostList.expand(list);
        } catch (IllegalArgumentException e) {
            return List.of();
        }
    }
}
