package io.sluice.kit.ledger;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.kit.access.Scope;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.DatedTree;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.pricing.Lineage;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers queries on sums by day, such as a {@link Ledger}'s: filters, groups, and rolls up the account tree as it was on each day. */
@Singleton
public class Totals {
    /** A row of the answer: the fields of the group, then the service's figures. */
    public record Row<F>(
            @JsonUnwrapped Group group, @JsonUnwrapped F figures) {}

    /** A table with the columns of a {@link Line}, and a day as its {@code period}. */
    public interface Source {
        Set<Dimension> dimensions();

        int measures();

        /** Sums that are at least as fine as this. */
        List<Ledger.Sum> sums(Sql sql, Where where, Grain grain);
    }

    /** Everything that the caller asked for. */
    public record Query(Scope scope, Filter filter, Grouping grouping) {}

    private static final class Bucket {
        final List<Ledger.Sum> sums = new ArrayList<>(1);
        String parent = "";
        int parentSince = Integer.MIN_VALUE;
    }

    private final Clusters clusters;
    private final Tariffs tariffs;

    Totals(Clusters clusters, Tariffs tariffs) {
        this.clusters = clusters;
        this.tariffs = tariffs;
    }

    /** For figures that follow from the sum of each measure. */
    public <F> Report<Row<F>, F> report(Sql sql, Source source, Query query, Function<List<BigDecimal>, F> figures) {
        return reportOfSums(sql, source, query, sums -> {
            BigDecimal[] amounts = Entries.zeros(source.measures());
            sums.forEach(sum ->
                    Arrays.setAll(amounts, i -> amounts[i].add(sum.amounts().get(i))));
            return figures.apply(List.of(amounts));
        });
    }

    /** The total counts each run once, also where rows overlap because the tree is rolled up. */
    public <F> Report<Row<F>, F> reportOfSums(
            Sql sql, Source source, Query query, Function<List<Ledger.Sum>, F> figures) {
        List<Dimension> dimensions = query.grouping().dimensions(source.dimensions());
        boolean rollsUp = query.grouping().rollsUp(dimensions);
        Lineage lineage = tariffs.lineage();
        List<Ledger.Sum> sums = source.sums(
                sql,
                where(query.scope(), query.filter()),
                new Grain(Set.copyOf(dimensions), rollsUp ? lineage.moveDays() : Set.of()));
        Map<List<String>, Bucket> buckets = new HashMap<>();
        for (Ledger.Sum sum : sums) {
            Line line = sum.line();
            List<String> path = rollsUp
                    ? shown(lineage.path(line.cluster(), line.account(), sum.period()), line.cluster(), query)
                    : List.of(line.account());
            for (int level = 0; level < path.size(); level++) {
                String account = path.get(level);
                Bucket bucket = buckets.computeIfAbsent(
                        dimensions.stream()
                                .map(dimension -> dimension.of(sum, account))
                                .toList(),
                        key -> new Bucket());
                bucket.sums.add(sum);
                if (level + 1 < path.size() && sum.period() >= bucket.parentSince) {
                    bucket.parent = path.get(level + 1);
                    bucket.parentSince = sum.period();
                }
            }
        }
        return new Report<>(
                buckets.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(Totals::compare))
                        .map(row -> new Row<>(
                                group(dimensions, row.getKey(), rollsUp ? row.getValue().parent : null),
                                figures.apply(row.getValue().sums)))
                        .toList(),
                figures.apply(sums));
    }

    /** The rows of a {@link Source} that the caller sees and asks for. */
    public Where where(Scope scope, Filter filter) {
        return filter.dated(scope, DatedTree.ofDays(clusters, tariffs.lineage(), "period"))
                .and(
                        "period >= ? and period < ?",
                        filter.from().toEpochDay(),
                        filter.to().toEpochDay());
    }

    /** The line's account, and those above it of which the answer holds all. */
    private static List<String> shown(List<String> path, String cluster, Query query) {
        String asked = query.filter().account();
        int top = asked == null ? path.size() - 1 : Math.max(0, path.indexOf(asked));
        int covered = path.size() - 1;
        while (covered > 0 && !query.scope().covers(cluster, path.get(covered))) {
            covered--;
        }
        return path.subList(0, Math.min(top, covered) + 1);
    }

    @SuppressWarnings("NullableOptional")
    public static Group group(List<Dimension> dimensions, List<String> values, @Nullable String parent) {
        Map<Dimension, Optional<String>> fields = new EnumMap<>(Dimension.class);
        for (int i = 0; i < dimensions.size(); i++) {
            fields.put(dimensions.get(i), Optional.ofNullable(Shown.text(values.get(i))));
        }
        return new Group(
                fields.get(Dimension.MONTH),
                fields.get(Dimension.DAY),
                fields.get(Dimension.CLUSTER),
                fields.get(Dimension.ACCOUNT),
                parent == null ? null : Optional.ofNullable(Shown.text(parent)),
                fields.get(Dimension.USER),
                fields.get(Dimension.PARTITION),
                fields.get(Dimension.QOS),
                fields.get(Dimension.GPU_TYPE),
                fields.get(Dimension.NODE),
                fields.get(Dimension.CAUSE));
    }

    private static int compare(List<String> left, List<String> right) {
        int order = 0;
        for (int i = 0; order == 0 && i < left.size(); i++) {
            order = left.get(i).compareTo(right.get(i));
        }
        return order;
    }
}
