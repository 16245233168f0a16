package io.sluice.kit.ledger;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.kit.access.Scope;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers queries on sums by day, such as a {@link Ledger}'s: filters, groups, and rolls up the account tree. */
@Singleton
public class Totals {
    /** A row of the answer: the fields of the group, then the service's figures. */
    public record Row<F>(
            @JsonUnwrapped Group group, @JsonUnwrapped F figures) {}

    /** A table with the columns of a {@link Line}, and a day as its {@code period}. */
    public interface Source {
        Set<Dimension> dimensions();

        int measures();

        /** Sums that are at least as fine as these dimensions. */
        List<Ledger.Sum> sums(Sql sql, Where where, List<Dimension> by);
    }

    /** Everything that the caller asked for. */
    public record Query(Scope scope, Filter filter, Grouping grouping) {}

    private static final class Bucket {
        final BigDecimal[] amounts;
        String parent = "";

        Bucket(int measures) {
            amounts = Entries.zeros(measures);
        }

        void add(Ledger.Sum sum) {
            Arrays.setAll(amounts, i -> amounts[i].add(sum.amounts().get(i)));
        }
    }

    private final Clusters clusters;

    Totals(Clusters clusters) {
        this.clusters = clusters;
    }

    /** The total counts each run once, also where rows overlap because the tree is rolled up. */
    public <F> Report<Row<F>, F> report(Sql sql, Source source, Query query, Function<List<BigDecimal>, F> figures) {
        List<Dimension> dimensions = query.grouping().dimensions(source.dimensions());
        boolean rollsUp = query.grouping().rollsUp(dimensions);
        Optional<Accounts> asked = query.filter().accounts(clusters);
        Where where = query.filter()
                .where(query.scope(), clusters)
                .and(
                        "period >= ? and period < ?",
                        query.filter().from().toEpochDay(),
                        query.filter().to().toEpochDay());
        Bucket total = new Bucket(source.measures());
        Map<List<String>, Bucket> buckets = new HashMap<>();
        Map<List<String>, List<String>> paths = new HashMap<>();
        for (Ledger.Sum sum : source.sums(sql, where, dimensions)) {
            total.add(sum);
            Line line = sum.line();
            List<String> path = rollsUp
                    ? paths.computeIfAbsent(
                            List.of(line.cluster(), line.account()), key -> path(line, query.scope(), asked))
                    : List.of(line.account());
            for (int level = 0; level < path.size(); level++) {
                String account = path.get(level);
                Bucket bucket = buckets.computeIfAbsent(
                        dimensions.stream()
                                .map(dimension -> dimension.of(sum, account))
                                .toList(),
                        key -> new Bucket(source.measures()));
                bucket.add(sum);
                if (level + 1 < path.size()) {
                    bucket.parent = path.get(level + 1);
                }
            }
        }
        return new Report<>(
                buckets.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(Totals::compare))
                        .map(row -> new Row<>(
                                group(dimensions, row.getKey(), rollsUp ? row.getValue().parent : null),
                                figures.apply(List.of(row.getValue().amounts))))
                        .toList(),
                figures.apply(List.of(total.amounts)));
    }

    /** The line's account, and those above it of which the answer holds all. */
    private List<String> path(Line line, Scope scope, Optional<Accounts> asked) {
        return clusters.tree(line.cluster()).withAllAbove(line.account()).stream()
                .takeWhile(account -> account.equals(line.account())
                        || (scope.covers(line.cluster(), account)
                                && asked.map(accounts -> accounts.contains(line.cluster(), account))
                                        .orElse(true)))
                .toList();
    }

    /** An SQL expression that is equal for the periods which these dimensions do not tell apart. */
    public static String merged(List<Dimension> dimensions) {
        if (dimensions.contains(Dimension.DAY)) {
            return "period";
        }
        return dimensions.contains(Dimension.MONTH)
                ? "date_trunc('month', (date '1970-01-01' + period)::timestamp)"
                : "()";
    }

    @SuppressWarnings("NullableOptional")
    private static Group group(List<Dimension> dimensions, List<String> values, @Nullable String parent) {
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
