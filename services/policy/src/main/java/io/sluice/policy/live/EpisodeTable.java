package io.sluice.policy.live;

import io.sluice.contracts.Codec;
import io.sluice.kit.db.Sql;
import io.sluice.kit.projection.Fingerprint;
import io.sluice.policy.violations.Violation;
import io.sluice.rules.Episode;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The table of violations that were found as they went on. */
final class EpisodeTable {
    private static final String OPEN_AMONG = " where resolved is null and key = any(?)";

    private EpisodeTable() {}

    static List<Episode> open(Sql sql) {
        return sql.list(
                "select body from policy.episode where resolved is null",
                row -> Codec.decode(row.getBytes(1), Episode.class));
    }

    static void put(Sql sql, Map<Episode, Violation> open) {
        drop(sql, open.keySet());
        sql.copy(
                "policy.episode (" + Violation.COLUMNS + ", key, urgent, body)",
                open.entrySet(),
                (one, row) -> one.getValue()
                        .write(row)
                        .add(key(one.getKey()))
                        .add(one.getKey().urgentSince() != null)
                        .addEncoded(one.getKey()));
    }

    static void resolve(Sql sql, Collection<Episode> episodes, long at) {
        if (!episodes.isEmpty()) {
            sql.execute("update policy.episode set resolved = ?, body = null" + OPEN_AMONG, at, keys(episodes));
        }
    }

    static void drop(Sql sql, Collection<Episode> episodes) {
        if (!episodes.isEmpty()) {
            sql.execute("delete from policy.episode" + OPEN_AMONG, keys(episodes));
        }
    }

    private static Object keys(Collection<Episode> episodes) {
        return episodes.stream().map(EpisodeTable::key).toArray(String[]::new);
    }

    private static String key(Episode episode) {
        return Fingerprint.of(episode.key());
    }
}
