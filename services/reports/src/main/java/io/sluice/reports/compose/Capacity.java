package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.compose.Answers.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * What the clusters could have given: today's nodes, for all of each month in which their cluster has a recorded run. A sum
 * is unknown if the nodes of any of its clusters are.
 */
final class Capacity {
    static final String BASIS =
            "Capacity is that of the nodes as they are known today, for all hours of each month in which their cluster has a recorded run. "
                    + "Downtime, reservations and nodes that have come or gone are not accounted for, so use can exceed 100 %. CPUs are counted as Slurm counts them.";

    private record Stretch(String cluster, String month, long seconds) {}

    private final Map<String, List<ObjectNode>> nodes;
    private final List<Stretch> stretches;

    Capacity(Answers answers, ZonedDateTime now) {
        this.nodes = answers.nodes();
        this.stretches = answers.of("usage", "account", "", "by", "cluster,month").rows().stream()
                .map(row -> new Stretch(
                        row.path("cluster").asText(),
                        row.path("month").asText(),
                        answers.subject()
                                .period()
                                .seconds(YearMonth.parse(row.path("month").asText()), now.getZone(), now.toInstant())))
                .toList();
    }

    /** Adds capacity and use against it to usage by cluster, month or GPU type. */
    Table against(Table usage) {
        return new Table(usage.rows().stream().map(this::against).toList(), against(usage.total()));
    }

    /** The clusters with runs whose nodes are not known. */
    List<String> unknown() {
        return stretches.stream()
                .map(Stretch::cluster)
                .distinct()
                .filter(cluster -> !nodes.containsKey(cluster))
                .toList();
    }

    private ObjectNode against(ObjectNode usage) {
        List<Stretch> own = stretches.stream()
                .filter(one -> usage.path("cluster").asText(one.cluster()).equals(one.cluster())
                        && usage.path("month").asText(one.month()).equals(one.month()))
                .toList();
        ObjectNode row = usage.deepCopy();
        compare(row, "cpu", own, node -> node.path("cpus").asLong());
        compare(
                row,
                "gpu",
                own,
                node -> (usage.has("gpuType")
                                ? node.path("gpuTypes")
                                        .path(usage.path("gpuType").asText())
                                : node.path("gpus"))
                        .asLong());
        return row;
    }

    private void compare(ObjectNode row, String resource, List<Stretch> own, ToLongFunction<ObjectNode> count) {
        Map<String, Long> counts = new HashMap<>();
        nodes.forEach((cluster, all) ->
                counts.put(cluster, all.stream().mapToLong(count).sum()));
        long seconds = own.stream()
                .mapToLong(one -> one.seconds() * counts.getOrDefault(one.cluster(), 0L))
                .sum();
        BigDecimal used = row.path(resource + "Seconds").decimalValue();
        if (own.stream().anyMatch(one -> !nodes.containsKey(one.cluster())) || (seconds == 0 && used.signum() > 0)) {
            row.putNull(resource + "s").putNull(resource + "CapacityHours").putNull(resource + "UsePercent");
        } else if (seconds > 0) {
            row.put(
                            resource + "s",
                            own.stream()
                                    .map(Stretch::cluster)
                                    .distinct()
                                    .mapToLong(cluster -> counts.getOrDefault(cluster, 0L))
                                    .sum())
                    .put(resource + "CapacityHours", Answers.hours(BigDecimal.valueOf(seconds)))
                    .put(
                            resource + "UsePercent",
                            used.movePointRight(2).divide(BigDecimal.valueOf(seconds), 3, RoundingMode.HALF_UP));
        }
    }
}
