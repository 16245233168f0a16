package io.sluice.usage.runs;

import io.sluice.contracts.Topic;
import io.sluice.kit.api.Problem;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.projection.Fingerprint;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far an export has come. The transactions of one partition commit in the order of their numbers, so a change that
 * commits after the cursor was read has a higher number than the cursor has for its partition.
 *
 * @param numbers by partition
 * @param settings a fingerprint of what else decides which runs are exported, and their figures
 */
record ExportCursor(List<Long> numbers, String settings) {
    private static final int PARTITIONS = Topic.RUNS.partitions();

    static ExportCursor now(Sql sql, String settings) {
        return new ExportCursor(
                sql.list(
                        "select coalesce(number, 0) from generate_series(0, ?) kafka_partition"
                                + " left join usage.published using (kafka_partition) order by kafka_partition",
                        row -> row.getLong(1),
                        PARTITIONS - 1),
                settings);
    }

    /** The conditions' arrays are sets, whose order differs between JVMs. */
    static String settings(Object pricing, Where... conditions) {
        List<Object> values = Stream.of(conditions)
                .flatMap(where -> Stream.concat(Stream.of(where.sql()), Arrays.stream(where.values())))
                .map(value -> value instanceof Object[] set
                        ? Stream.of(set).map(String::valueOf).sorted().toList()
                        : value)
                .toList();
        return Fingerprint.of(List.of(pricing, values)).replace("-", "").substring(0, 12);
    }

    static ExportCursor parse(String text) {
        if (!text.matches("(\\d{1,18}\\.){" + PARTITIONS + "}[0-9a-f]{12}")) {
            throw Problem.badRequest("'since' must be the cursor of an earlier export");
        }
        String[] parts = text.split("\\.");
        return new ExportCursor(
                Stream.of(parts).limit(PARTITIONS).map(Long::valueOf).toList(), parts[PARTITIONS]);
    }

    String text() {
        return numbers.stream().map(number -> number + ".").collect(Collectors.joining()) + settings;
    }

    boolean isAheadOf(ExportCursor other) {
        return IntStream.range(0, PARTITIONS).anyMatch(i -> numbers.get(i) > other.numbers.get(i));
    }

    /** Holds for the rows that were written after it. */
    Where later() {
        return new Where().and("number > (?::bigint[])[kafka_partition + 1]", (Object) numbers.toArray(Long[]::new));
    }
}
