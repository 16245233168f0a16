package io.sluice.reports.metrics;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Cells;
import io.sluice.kit.api.Problem;
import io.sluice.reports.compose.Api;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns the API's answers into gauges. What the caller is refused, or nobody knows, is absent. So is what a failing
 * service would tell, which leaves the figures of the others.
 */
final class Scrape {
    private static final List<String> GPU_STATES = List.of("allocated", "free", "stranded", "unavailable");
    private static final Pattern KEPT_BACK = Pattern.compile("JobHeld.*|Dependency.*|BeginTime");
    private static final Map<String, String> OPEN = Map.of("open", "true", "limit", "10000");

    private final Api api;
    private final Instant now;
    private final Gauges gauges;

    Scrape(Api api, Instant now, Gauges gauges) {
        this.api = api;
        this.now = now;
        this.gauges = gauges;
    }

    void clusters() {
        ask("gpus", Map.of("by", "node,gpuType"), this::gpus);
        List<JsonNode> nodes = new ArrayList<>();
        ask("nodes", Map.of(), nodes::addAll);
        by("cluster", nodes).forEach(this::nodes);
        ask("queue", Map.of(), jobs -> {
            emptyQueues(nodes);
            jobs.forEach(this::job);
        });
        ask("telemetry", Map.of(), rows -> rows.forEach(this::telemetry));
        ask("violations", OPEN, rows -> count(Metric.OPEN_VIOLATIONS, rows, "cluster", "rule"));
        ask("alerts", OPEN, rows -> count(Metric.OPEN_ALERTS, rows, "cluster", "kind", "severity"));
        ask("budgets", Map.of(), rows -> rows.forEach(this::budget));
    }

    /** Rows overlap, as users and groups divide the same bytes, so only the API's total tells a file system's. */
    void storage() {
        ask("storage", Map.of(), rows -> {
            for (String name : by("filesystem", rows).keySet()) {
                JsonNode total = api.get("storage", Map.of("filesystem", name)).path("total");
                gauges.addKnown(Metric.STORAGE_USED_BYTES, total.path("usedBytes"), name);
                gauges.addKnown(Metric.STORAGE_FILES, total.path("files"), name);
            }
        });
    }

    private void gpus(List<JsonNode> ofNodes) {
        for (JsonNode row : ofNodes) {
            byState(Metric.GPUS, row, "gpuType");
            if (row.hasNonNull("cause")) {
                gauges.addKnown(Metric.STRANDED_GPUS, row.path("stranded"), labels(row, "cluster", "cause"));
            }
        }
        rows("gpus", Map.of("by", "partition")).forEach(row -> byState(Metric.PARTITION_GPUS, row, "partition"));
    }

    private void byState(Metric metric, JsonNode row, String field) {
        for (String state : GPU_STATES) {
            gauges.addKnown(metric, row.path(state), text(row, "cluster"), text(row, field), state);
        }
    }

    private void nodes(String cluster, List<JsonNode> nodes) {
        boolean allTell = nodes.stream().allMatch(node -> node.hasNonNull("allocatedCpus"));
        for (JsonNode node : nodes) {
            String state = Cells.text(node.path("state")).replace(',', '+');
            gauges.add(Metric.NODES, 1, cluster, state.toLowerCase(Locale.ROOT));
            gauges.addKnown(Metric.CPUS, node.path("cpus"), cluster);
            if (allTell) {
                gauges.addKnown(Metric.ALLOCATED_CPUS, node.path("allocatedCpus"), cluster);
            }
        }
    }

    /** Only where a recent poll vouches for the queue is a partition with no job known to have none. */
    private void emptyQueues(List<JsonNode> nodes) {
        for (JsonNode node : nodes) {
            if (!node.path("stale").asBoolean()) {
                String cluster = text(node, "cluster");
                for (JsonNode partition : node.path("partitions")) {
                    gauges.add(Metric.JOBS, 0, cluster, partition.asText(), "running");
                    gauges.add(Metric.JOBS, 0, cluster, partition.asText(), "pending");
                    gauges.add(Metric.PENDING_GPUS, 0, cluster, partition.asText());
                    gauges.add(Metric.LONGEST_WAIT_SECONDS, 0, cluster, partition.asText());
                }
            }
        }
    }

    private void job(JsonNode job) {
        String cluster = text(job, "cluster");
        // A job that waits in several partitions counts in its first, so that sums hold.
        String[] partitions = text(job, "partition").split(",", -1);
        String partition = partitions[0];
        long tasks = job.path("tasks").asLong(1);
        boolean waits = text(job, "state").equalsIgnoreCase("pending");
        gauges.add(Metric.JOBS, (double) tasks, cluster, partition, waits ? "pending" : "running");
        if (!waits) {
            return;
        }
        gauges.add(Metric.PENDING_GPUS, tasks * job.path("gpus").asDouble(), cluster, partition);
        if (!job.path("stale").asBoolean()
                && !KEPT_BACK.matcher(text(job, "reason")).matches()) {
            Duration wait = Duration.between(Instant.parse(text(job, "submit")), now);
            for (String each : partitions) {
                gauges.raiseTo(Metric.LONGEST_WAIT_SECONDS, (double) wait.toSeconds(), cluster, each);
            }
        }
    }

    private void telemetry(JsonNode row) {
        String cluster = text(row, "cluster");
        gauges.addKnown(Metric.HELD_GPUS, row.path("idleHeldGpus"), cluster, "idle");
        gauges.addKnown(Metric.HELD_GPUS, row.path("busyHeldGpus"), cluster, "busy");
        gauges.addPercent(Metric.GPU_UTILIZATION_RATIO, row.path("gpuPercent"), cluster);
        gauges.addKnown(Metric.GPU_POWER_WATTS, row.path("gpuWatts"), cluster);
    }

    private void budget(JsonNode row) {
        if (Set.of("open", "exhausted").contains(text(row, "state"))) {
            gauges.addPercent(
                    Metric.BUDGET_USED_RATIO, row.path("usedPercent"), labels(row, "cluster", "account", "id"));
        }
    }

    private void count(Metric metric, List<JsonNode> rows, String... fields) {
        rows.forEach(row -> gauges.add(metric, 1, labels(row, fields)));
    }

    private void ask(String resource, Map<String, String> parameters, Consumer<List<JsonNode>> use) {
        try {
            use.accept(rows(resource, parameters));
            gauges.add(Metric.SOURCE_UP, 1, resource);
        } catch (Problem e) {
            if (e.status() != HttpURLConnection.HTTP_FORBIDDEN) {
                gauges.add(Metric.SOURCE_UP, 0, resource);
            }
        }
    }

    /** Those of all pages. The API has none for what needs nodes while none is known. */
    private List<JsonNode> rows(String resource, Map<String, String> parameters) {
        List<JsonNode> rows = new ArrayList<>();
        Map<String, String> asked = new HashMap<>(parameters);
        try {
            JsonNode page;
            do {
                page = api.get(resource, asked);
                page.path("rows").forEach(rows::add);
                asked.put("after", page.path("next").asText());
            } while (page.hasNonNull("next"));
        } catch (Problem e) {
            if (e.status() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
        }
        return rows;
    }

    private static Map<String, List<JsonNode>> by(String field, List<JsonNode> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> text(row, field)));
    }

    private static String[] labels(JsonNode row, String... fields) {
        return Stream.of(fields).map(field -> text(row, field)).toArray(String[]::new);
    }

    /** Empty for null, which Prometheus takes as no label. */
    private static String text(JsonNode row, String field) {
        return row.path(field).asText("");
    }
}
