package io.sluice.fragmentation.runs;

import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The days from which a cluster's history of stranding must be worked out anew, as read at one moment. A mark's version
 * grows when it is set again, so one that is set while history is being worked out is not lost.
 */
public final class OutdatedDays {
    private static final String TABLE = "fragmentation.outdated";

    private final String cluster;
    private final SortedMap<Integer, Long> versions = new TreeMap<>();

    public OutdatedDays(Sql sql, String cluster) {
        this.cluster = cluster;
        sql.stream(
                "select day, version from " + TABLE + " where cluster = ?",
                row -> Map.entry(row.getInt(1), row.getLong(2)),
                mark -> versions.put(mark.getKey(), mark.getValue()),
                cluster);
    }

    public Optional<Integer> first() {
        return versions.keySet().stream().findFirst();
    }

    /** Removes the marks that were read. */
    public void settle(Sql sql) {
        sql.execute(
                "delete from " + TABLE
                        + " where cluster = ? and (day, version) in (select * from unnest(?::integer[], ?::bigint[]))",
                cluster,
                versions.keySet().stream().mapToInt(Integer::intValue).toArray(),
                versions.values().stream().mapToLong(Long::longValue).toArray());
    }

    static void mark(Sql sql, Days days, List<RunChanges.Change> changes) {
        Map<String, Long> earliest = new HashMap<>();
        for (RunChanges.Change change : changes) {
            Run before = change.before();
            Run after = change.after();
            boolean onlyGrew =
                    before != null && after != null && footprint(before).equals(footprint(after));
            for (Run run : Arrays.asList(before, after)) {
                if (run != null && run.start() != null) {
                    earliest.merge(run.cluster(), onlyGrew ? run.lastHeld() : run.start(), Math::min);
                }
            }
        }
        earliest.forEach((cluster, second) -> sql.execute(
                "insert into " + TABLE
                        + " as old values (?, ?, 1) on conflict (cluster, day) do update set version = old.version + 1",
                cluster,
                days.of(second)));
    }

    /** All that history takes from a run, but for its end. */
    private static List<?> footprint(Run run) {
        return Arrays.asList(
                run.start(),
                run.overdue(),
                run.nodes(),
                run.recorded(),
                run.allocated(),
                run.requested(),
                run.account(),
                run.user(),
                run.partition(),
                run.qos());
    }
}
