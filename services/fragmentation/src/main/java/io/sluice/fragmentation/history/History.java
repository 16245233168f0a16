package io.sluice.fragmentation.history;

import io.sluice.contracts.Days;
import io.sluice.contracts.Partition;
import io.sluice.fragmentation.runs.OutdatedDays;
import io.sluice.fragmentation.runs.RunFollower;
import io.sluice.fragmentation.stranding.Hardware;
import io.sluice.fragmentation.stranding.SmallJob;
import io.sluice.fragmentation.stranding.Sweep;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.projection.Fingerprint;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Stranded GPU-seconds by day. They depend on which runs overlapped, so they cannot be added up run by run: the days that
 * have changed are swept again, from the usage service's export, when they are next asked for. On a live cluster
 * today always has, so a caller can take recent figures instead, which are kept so in the background from then on.
 */
@Singleton
class History {
    static final String TABLE = "fragmentation.stranded";
    private static final int ROWS_A_COPY = 20_000;
    private static final Duration SHORTEST_PAUSE = Duration.ofMinutes(1);

    /** The background's sweeps take at most a twentieth of the time. */
    private static final int PAUSE_FOR_EACH_SWEEP = 20;

    private final Database database;
    private final Site site;
    private final Clusters clusters;
    private final RunFollower runs;
    private final RunExportClient export;
    private final Set<String> keptRecent = ConcurrentHashMap.newKeySet();

    History(Kit kit, Site site, Clusters clusters, RunFollower runs, RunExportClient export, Loops loops) {
        this.database = kit.service("fragmentation").database();
        this.site = site;
        this.clusters = clusters;
        this.runs = runs;
        this.export = export;
        loops.start("Sweeping stranded GPUs", SHORTEST_PAUSE, this::keepRecent);
    }

    /** Runs the query on a table that is up to date for these clusters. */
    <T> T read(List<String> names, Function<Sql, T> query) {
        names.forEach(this::update);
        return database.snapshot(query);
    }

    /** The same, but the changes of today and yesterday since the last sweep may be missing. */
    <T> T readRecent(List<String> names, Function<Sql, T> query) {
        int yesterday = runs.settings().of(Instant.now().getEpochSecond()) - 1;
        for (String cluster : names) {
            if (!keptRecent.contains(cluster)
                    || database.snapshot(sql -> new OutdatedDays(sql, cluster).first())
                            .filter(day -> day < yesterday)
                            .isPresent()) {
                update(cluster);
                keptRecent.add(cluster);
            }
        }
        return database.snapshot(query);
    }

    private void keepRecent() throws InterruptedException {
        Instant began = Instant.now();
        keptRecent.forEach(this::update);
        Thread.sleep(
                PAUSE_FOR_EACH_SWEEP * Duration.between(began, Instant.now()).toMillis());
    }

    /** Callers wait here and not in the database, where they would hold the connections that the export needs. */
    private synchronized void update(String cluster) {
        SortedMap<String, Hardware> nodes = new TreeMap<>();
        clusters.nodes(cluster).forEach(node -> nodes.put(node.name(), Hardware.of(node)));
        nodes.values().removeIf(node -> node.gpus() == 0);
        Map<String, Partition> partitions = clusters.partitions(cluster);
        String settings = Fingerprint.of(List.of(
                site.timezone(),
                SmallJob.fallback(site.fragmentation()),
                nodes,
                partitions.keySet().stream()
                        .filter(name -> Partition.allotment(partitions, name).wholeNodes())
                        .toList()));
        database.run(sql -> {
            sql.execute("select pg_advisory_xact_lock(hashtext(?))", TABLE);
            OutdatedDays outdated = new OutdatedDays(sql, cluster);
            boolean sameSettings = sql.one(
                    "select exists (select from fragmentation.swept where cluster = ? and settings = ?)",
                    row -> row.getBoolean(1),
                    cluster,
                    settings);
            Optional<Integer> first = sameSettings ? outdated.first() : Optional.of(-1);
            if (first.isPresent() && !nodes.isEmpty()) {
                sweep(sql, cluster, first.get(), nodes, partitions);
                outdated.settle(sql);
                sql.announce("stranded");
                sql.execute(
                        "insert into fragmentation.swept values (?, ?) on conflict (cluster) do update set settings = excluded.settings",
                        cluster,
                        settings);
            }
        });
    }

    private void sweep(
            Sql sql, String cluster, int firstDay, Map<String, Hardware> nodes, Map<String, Partition> partitions) {
        // A node that has left the cluster keeps the history that it had.
        sql.execute(
                "delete from " + TABLE + " where cluster = ? and period >= ? and node = any(?)",
                cluster,
                firstDay,
                nodes.keySet().toArray(String[]::new));
        Days days = runs.settings();
        List<Map.Entry<Sweep.Entry, Long>> rows = new ArrayList<>();
        Sweep sweep =
                new Sweep(nodes, partitions, days, firstDay, runs.shapes(cluster, firstDay), (entry, gpuSeconds) -> {
                    rows.add(Map.entry(entry, gpuSeconds));
                    if (rows.size() == ROWS_A_COPY) {
                        store(sql, cluster, rows);
                    }
                });
        export.read(cluster, days.startOf(firstDay), Long.MAX_VALUE, sweep::add);
        sweep.finish();
        store(sql, cluster, rows);
    }

    private static void store(Sql sql, String cluster, List<Map.Entry<Sweep.Entry, Long>> rows) {
        sql.copy(
                TABLE + " (" + Line.COLUMNS + ", node, cause, priced_as, period, gpu_seconds)",
                rows,
                (counted, row) -> {
                    Sweep.Entry entry = counted.getKey();
                    row.add(cluster)
                            .add(entry.account())
                            .add(entry.user())
                            .add(entry.partition())
                            .add(entry.qos())
                            .add(entry.gpuType())
                            .add(entry.node())
                            .add(entry.cause().label())
                            .add(entry.pricedAs())
                            .add(entry.day())
                            .add(counted.getValue());
                });
        rows.clear();
    }
}
