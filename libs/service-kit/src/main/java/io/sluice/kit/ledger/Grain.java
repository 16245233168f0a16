package io.sluice.kit.ledger;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How fine sums must be.
 *
 * @param cuts days that no sum adds up with the day before
 */
public record Grain(Set<Dimension> by, Set<Integer> cuts) {
    public Grain and(Set<Dimension> more, Set<Integer> moreCuts) {
        return new Grain(
                Stream.concat(by.stream(), more.stream()).collect(Collectors.toSet()),
                Stream.concat(cuts.stream(), moreCuts.stream()).collect(Collectors.toSet()));
    }

    /** The column, or empty text if its values need not be told apart. */
    public String column(Dimension dimension, String name) {
        return by.contains(dimension) ? name : "''::text";
    }

    /** In place of {@link Line#COLUMNS}. */
    public String lineColumns() {
        return String.join(
                ", ",
                "cluster",
                column(Dimension.ACCOUNT, "account"),
                column(Dimension.USER, "user_name"),
                column(Dimension.PARTITION, "partition"),
                column(Dimension.QOS, "qos"),
                column(Dimension.GPU_TYPE, "gpu_type"));
    }

    /** For GROUP BY: equal for the values of {@code period} that can be added up. */
    public String periods() {
        if (by.contains(Dimension.DAY)) {
            return "period";
        }
        String stretch = "width_bucket(period, '{"
                + cuts.stream().sorted().map(String::valueOf).collect(Collectors.joining(",")) + "}'::integer[])";
        return by.contains(Dimension.MONTH)
                ? stretch + ", date_trunc('month', (date '1970-01-01' + period)::timestamp)"
                : stretch;
    }
}
