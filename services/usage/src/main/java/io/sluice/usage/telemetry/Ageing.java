package io.sluice.usage.telemetry;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.NodeSample;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.site.Site;
import io.sluice.usage.storage.StorageTable;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/** Packs each node's past hour into one chunk, later thins it, and at last drops it. What jobs used stays. */
@Startup
@Singleton
class Ageing {
    private static final int NODES_AT_ONCE = 50;
    private static final Duration PAUSE = Duration.ofMinutes(1);

    private final Database database;
    private final Site.Telemetry settings;

    Ageing(Kit kit, Site site, Loops loops) {
        this.database = kit.service("usage").database();
        this.settings = site.telemetry();
        loops.start("Ageing samples", PAUSE, this::age);
        loops.start(
                "Thinning storage history",
                Duration.ofHours(6),
                () -> database.run(sql -> StorageTable.thin(
                        sql, Instant.now().minus(settings.thinned()).getEpochSecond())));
    }

    private void age() {
        Instant now = Instant.now();
        repack(SeriesTable.Tier.AS_SENT, now.minus(PAUSE), SeriesTable.Tier.WHOLE_HOUR, UnaryOperator.identity());
        repack(
                SeriesTable.Tier.WHOLE_HOUR,
                now.minus(settings.inFull()).minus(PAUSE),
                SeriesTable.Tier.THINNED,
                Thinning::thin);
        long oldest = now.minus(settings.thinned()).getEpochSecond();
        database.run(sql -> sql.execute(
                "delete from usage.series where tier = ? and first < ?",
                SeriesTable.Tier.THINNED.stored,
                SeriesTable.hourOf(oldest)));
    }

    /** The hours that have ended by that moment. */
    private void repack(
            SeriesTable.Tier from, Instant by, SeriesTable.Tier to, UnaryOperator<List<NodeSample>> change) {
        long end = SeriesTable.hourOf(by.getEpochSecond());
        while (true) {
            Long first = database
                    .transaction(sql -> sql.list(
                            "select first from usage.series where tier = ? and first < ? order by first limit 1",
                            row -> row.getLong(1),
                            from.stored,
                            end))
                    .stream()
                    .findFirst()
                    .orElse(null);
            if (first == null) {
                return;
            }
            long hour = SeriesTable.hourOf(first);
            List<Integer> nodes = database.transaction(sql -> sql.list(
                    "select distinct node from usage.series where tier = ? and first >= ? and first < ? order by node",
                    row -> row.getInt(1),
                    from.stored,
                    hour,
                    hour + SeriesTable.HOUR));
            for (int i = 0; i < nodes.size(); i += NODES_AT_ONCE) {
                int[] some = nodes.stream()
                        .skip(i)
                        .limit(NODES_AT_ONCE)
                        .mapToInt(Integer::intValue)
                        .toArray();
                database.run(sql -> {
                    SeriesTable.lock(sql, some);
                    SeriesTable.add(
                            sql,
                            to,
                            SeriesTable.take(sql, some, hour).stream()
                                    .map(chunk -> new SeriesTable.Chunk(chunk.node(), change.apply(chunk.samples())))
                                    .toList());
                });
            }
        }
    }
}
