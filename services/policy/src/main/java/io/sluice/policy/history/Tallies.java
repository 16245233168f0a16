package io.sluice.policy.history;

import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.rules.Tally;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The table of what rules have judged: of the present, and of ended runs. */
public final class Tallies {
    private Tallies() {}

    public static void add(Sql sql, boolean present, Map<Tally.Key, Long> counts) {
        if (!counts.isEmpty()) {
            sql.execute(
                    "insert into policy.tally as old select ?, * from unnest(?::text[], ?::text[], ?::text[], ?::bigint[])"
                            + " on conflict (present, rule, cluster, lacks) do update set count = old.count + excluded.count",
                    present,
                    counts.keySet().stream().map(Tally.Key::rule).toArray(String[]::new),
                    counts.keySet().stream().map(Tally.Key::cluster).toArray(String[]::new),
                    counts.keySet().stream().map(Tally.Key::lacks).toArray(String[]::new),
                    counts.values().stream().mapToLong(Long::longValue).toArray());
        }
    }

    public static void clear(Sql sql, boolean present) {
        sql.execute("delete from policy.tally where present = ?", present);
    }

    /** By rule, and by what it lacked. Storage belongs to every cluster. */
    public static Map<String, Map<String, Long>> read(Sql sql, @Nullable String cluster) {
        Where where = new Where().and("count > 0").andIf("cluster in (?, '')", cluster);
        Map<String, Map<String, Long>> byRule = new HashMap<>();
        sql.stream(
                "select rule, lacks, sum(count) from policy.tally" + where.sql() + " group by rule, lacks",
                row -> Map.entry(row.getString(1), Map.entry(row.getString(2), row.getLong(3))),
                one -> byRule.computeIfAbsent(one.getKey(), rule -> new TreeMap<>())
                        .put(one.getValue().getKey(), one.getValue().getValue()),
                where.values());
        return byRule;
    }
}
