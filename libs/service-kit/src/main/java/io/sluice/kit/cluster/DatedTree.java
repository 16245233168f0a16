package io.sluice.kit.cluster;

import static java.util.Objects.requireNonNullElse;

import io.sluice.kit.db.Where;
import io.sluice.pricing.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** Conditions that choose rows by where their account lay on the row's day. Make one for each request. */
public final class DatedTree {
    /** In place of all clusters of which no fact is known. */
    private static final String OTHERS = "";

    private record Stretch(int from, int to) {}

    private final Clusters clusters;
    private final Lineage lineage;
    private final String column;
    private final IntToLongFunction startOfDay;

    private DatedTree(Clusters clusters, Lineage lineage, String column, IntToLongFunction startOfDay) {
        this.clusters = clusters;
        this.lineage = lineage;
        this.column = column;
        this.startOfDay = startOfDay;
    }

    /** For rows whose day is in this column. */
    public static DatedTree ofDays(Clusters clusters, Lineage lineage, String column) {
        return new DatedTree(clusters, lineage, column, day -> day);
    }

    /** For rows whose time, in seconds since 1970, is this SQL expression. */
    public static DatedTree ofSeconds(Clusters clusters, Tariffs tariffs, String expression) {
        return new DatedTree(clusters, tariffs.lineage(), expression, tariffs.days()::startOf);
    }

    /** The account, and what lay below it. */
    public Where below(String top) {
        Map<String, Set<String>> unmoved =
                new HashMap<>(clusters.below(Set.of(top)).byCluster());
        unmoved.forEach((cluster, accounts) -> accounts.removeAll(affected(cluster)));
        return new Where()
                .and(Accounts.SQL, new Accounts(Set.of(top), unmoved).sqlValues())
                .or(movedWhileBelow((cluster, account) -> account.equals(top)));
    }

    /** Those accounts that have moved, or lie below one that has, for as long as they lay at or below one that passes the test. */
    public List<Where> movedWhileBelow(BiPredicate<String, String> isTop) {
        List<String> known = clusters.names();
        Map<Stretch, Map<String, Set<String>>> inside = new HashMap<>();
        for (String cluster : Stream.concat(known.stream(), Stream.of(OTHERS)).toList()) {
            for (String account : affected(cluster)) {
                NavigableMap<Integer, List<String>> paths = lineage.paths(cluster, account);
                paths.forEach((from, path) -> {
                    if (path.stream().anyMatch(above -> isTop.test(cluster, above))) {
                        inside.computeIfAbsent(
                                        new Stretch(from, requireNonNullElse(paths.higherKey(from), Integer.MAX_VALUE)),
                                        stretch -> new HashMap<>())
                                .computeIfAbsent(cluster, name -> new HashSet<>())
                                .add(account);
                    }
                });
            }
        }
        List<Where> conditions = new ArrayList<>();
        inside.forEach((stretch, byCluster) -> {
            Set<String> elsewhere = byCluster.remove(OTHERS);
            conditions.add(during(stretch).and(Accounts.SQL, new Accounts(Set.of(), byCluster).sqlValues()));
            if (elsewhere != null) {
                conditions.add(during(stretch)
                        .and(
                                "account = any(?) and cluster <> all(?)",
                                elsewhere.toArray(String[]::new),
                                known.toArray(String[]::new)));
            }
        });
        return conditions;
    }

    private Where during(Stretch stretch) {
        return new Where()
                .and(
                        column + " >= ? and " + column + " < ?",
                        startOfDay.applyAsLong(stretch.from()),
                        startOfDay.applyAsLong(stretch.to()));
    }

    private Set<String> affected(String cluster) {
        return clusters.tree(cluster).withAllBelow(lineage.moved(cluster));
    }
}
