package io.sluice.fragmentation.runs;

import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.fragmentation.stranding.JobMix;
import io.sluice.fragmentation.stranding.Shape;
import io.sluice.fragmentation.stranding.SmallJob;
import io.sluice.fragmentation.stranding.Sweep;
import io.sluice.kit.db.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How many GPU runs of each shape started on each day. For one thread. */
public final class DailyShapes implements Sweep.Recent {
    private static final String TABLE = "fragmentation.shape";
    private static final String KEY = "cluster, day, partition, gpu_type, gpus, cpus, memory_mib, recorded";

    private record Key(String cluster, int day, Shape shape, boolean recorded) {}

    private final NavigableMap<Integer, Map<Shape, Long>> byDay = new TreeMap<>();
    private final NavigableSet<Integer> daysWithRecordedGpus = new TreeSet<>();
    private final Map<Integer, JobMix> mixes = new HashMap<>();
    private final SmallJob fallback;

    private DailyShapes(SmallJob fallback) {
        this.fallback = fallback;
    }

    @Override
    public boolean recordsGpusOn(int day) {
        return !daysWithRecordedGpus.subSet(day - JobMix.DAYS, false, day, true).isEmpty();
    }

    @Override
    public JobMix mixOn(int day) {
        return mixes.computeIfAbsent(day, last -> {
            Map<Shape, Long> runs = new HashMap<>();
            byDay.subMap(last - JobMix.DAYS, false, last, true)
                    .values()
                    .forEach(shapes -> shapes.forEach((shape, count) -> runs.merge(shape, count, Long::sum)));
            return new JobMix(runs, fallback);
        });
    }

    static DailyShapes read(Sql sql, String cluster, int firstDay, SmallJob fallback) {
        DailyShapes read = new DailyShapes(fallback);
        sql.stream(
                "select " + KEY + ", runs from " + TABLE + " where cluster = ? and day > ? and runs > 0",
                row -> Map.entry(
                        new Key(
                                cluster,
                                row.getInt(2),
                                new Shape(
                                        row.getString(3),
                                        row.getString(4),
                                        row.getInt(5),
                                        row.getLong(6),
                                        row.getLong(7)),
                                row.getBoolean(8)),
                        row.getLong(9)),
                counted -> read.add(counted.getKey(), counted.getValue()),
                cluster,
                firstDay - JobMix.DAYS);
        return read;
    }

    static int lastDay(Sql sql, String cluster) {
        return sql.one(
                "select coalesce(max(day), 0) from " + TABLE + " where cluster = ? and runs > 0",
                row -> row.getInt(1),
                cluster);
    }

    static void apply(Sql sql, Days days, List<RunChanges.Change> changes) {
        Map<Key, Long> counts = new HashMap<>();
        for (RunChanges.Change change : changes) {
            count(counts, days, change.before(), -1);
            count(counts, days, change.after(), 1);
        }
        counts.values().removeIf(count -> count == 0);
        if (counts.isEmpty()) {
            return;
        }
        List<Shape> shapes = counts.keySet().stream().map(Key::shape).toList();
        sql.execute(
                "insert into " + TABLE + " as old (" + KEY
                        + ", runs) select * from unnest(?::text[], ?::integer[], ?::text[],"
                        + " ?::text[], ?::integer[], ?::bigint[], ?::bigint[], ?::text[]::boolean[], ?::bigint[])"
                        + " on conflict (" + KEY + ") do update set runs = old.runs + excluded.runs",
                counts.keySet().stream().map(Key::cluster).toArray(String[]::new),
                counts.keySet().stream().mapToInt(Key::day).toArray(),
                shapes.stream().map(Shape::partition).toArray(String[]::new),
                shapes.stream().map(Shape::gpuType).toArray(String[]::new),
                shapes.stream().mapToInt(Shape::gpus).toArray(),
                shapes.stream().mapToLong(Shape::cpus).toArray(),
                shapes.stream().mapToLong(Shape::memoryMib).toArray(),
                counts.keySet().stream()
                        .map(key -> Boolean.toString(key.recorded()))
                        .toArray(String[]::new),
                counts.values().stream().mapToLong(Long::longValue).toArray());
    }

    static void clear(Sql sql) {
        sql.execute("delete from " + TABLE);
    }

    private void add(Key key, long runs) {
        byDay.computeIfAbsent(key.day(), day -> new HashMap<>()).merge(key.shape(), runs, Long::sum);
        if (key.recorded()) {
            daysWithRecordedGpus.add(key.day());
        }
    }

    private static void count(Map<Key, Long> counts, Days days, @Nullable Run run, long sign) {
        if (run != null && run.start() != null) {
            Shape.of(run)
                    .ifPresent(shape -> counts.merge(
                            new Key(
                                    run.cluster(),
                                    days.of(run),
                                    shape,
                                    run.recorded().gpus() > 0),
                            sign,
                            Long::sum));
        }
    }
}
