package io.sluice.reports.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.kit.api.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScrapeTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** By resource and, for a later page, its cursor. Single quotes stand for double ones. */
    private final Map<String, String> answers = new HashMap<>();

    private final Map<String, Problem> problems = new HashMap<>();

    @Test
    void arraysCountByTaskAndHeldJobsDoNotWait() throws IOException {
        rows("nodes", "{'cluster': 'a', 'state': ['IDLE', 'DRAIN'], 'partitions': ['gpu', 'empty'], 'stale': false}");
        String job = "{'cluster': 'a', 'partition': 'gpu', 'gpus': 2, 'state': '%s', 'tasks': %s, 'reason': '%s',"
                + " 'submit': '2026-03-01T%s:00:00Z'}";
        rows(
                "queue",
                job.formatted("SUSPENDED", null, "", "01"),
                job.formatted("PENDING", 10, "Priority", "10").replace("'gpu'", "'gpu,long'"),
                job.formatted("PENDING", null, "Resources", "11"),
                job.formatted("PENDING", null, "JobHeldUser", "02"));

        assertThat(scrape())
                .contains(
                        "sluice_nodes{cluster='a',state='idle+drain',} 1.0",
                        "sluice_jobs{cluster='a',partition='gpu',state='running',} 1.0",
                        "sluice_jobs{cluster='a',partition='gpu',state='pending',} 12.0",
                        "sluice_jobs{cluster='a',partition='empty',state='pending',} 0.0",
                        "sluice_pending_gpus{cluster='a',partition='gpu',} 24.0",
                        "sluice_longest_wait_seconds{cluster='a',partition='long',} 7200.0",
                        "sluice_longest_wait_seconds{cluster='a',partition='gpu',} 7200.0");
    }

    @Test
    void whatIsUnknownIsAbsent() throws IOException {
        String node = "{'cluster': 'a', 'partitions': ['p'], 'cpus': 8, 'allocatedCpus': %s, 'stale': true}";
        rows("nodes", node.formatted("4"), node.formatted("null"));
        rows(
                "telemetry",
                "{'cluster': 'a', 'heldGpus': 4, 'idleHeldGpus': null, 'gpuPercent': null}",
                "{'cluster': 'b', 'heldGpus': 5, 'busyHeldGpus': 3, 'idleHeldGpus': 1, 'gpuPercent': 57.3}");

        assertThat(scrape())
                .contains(
                        "sluice_cpus{cluster='a',} 16.0",
                        "sluice_held_gpus{cluster='b',activity='busy',} 3.0",
                        "sluice_gpu_utilization_ratio{cluster='b',} 0.573")
                .noneMatch(line -> line.matches("sluice_(allocated_cpus|jobs|held_gpus|gpu_\\w+)\\{cluster='a'.*"));
    }

    @Test
    void aFailingServiceLeavesTheOthersAndARefusalIsNoFailure() throws IOException {
        problems.put("gpus", Problem.unavailable("down"));
        problems.put("alerts", Problem.forbidden("for admins"));
        problems.put("nodes", Problem.notFound("none is known"));
        rows(
                "budgets",
                "{'id': 1, 'account': 'x', 'cluster': null, 'state': 'exhausted', 'usedPercent': 120.0}",
                "{'id': 2, 'account': 'later', 'state': 'upcoming', 'usedPercent': 0}");

        assertThat(scrape())
                .contains(
                        "sluice_source_up{resource='gpus',} 0.0",
                        "sluice_source_up{resource='nodes',} 1.0",
                        "sluice_budget_used_ratio{cluster='',account='x',budget='1',} 1.2")
                .noneMatch(line -> line.contains("alerts") || line.contains("later"));
    }

    @Test
    void allPagesCountAndLabelsAreEscaped() throws IOException {
        String row = "{'cluster': 'a\\'} 1\\n', 'rule': 'idle-gpu'}";
        answers.put("violations", "{'rows': [" + row + "], 'next': '2'}");
        rows("violations2", row);

        assertThat(scrape()).contains("sluice_open_violations{cluster='a\\'} 1\\n',rule='idle-gpu',} 2.0");
    }

    @Test
    void theDashboardAsksOnlyForMetricsAndLabelsThatAreServed() throws IOException {
        JsonNode dashboard =
                JSON.readTree(Path.of("../../examples/grafana/clusters.json").toFile());
        Map<String, List<String>> served = new HashMap<>();
        Stream.of(Metric.values()).forEach(metric -> served.put(metric.fullName(), metric.labels()));

        assertThat(dashboard.findParents("expr")).isNotEmpty().allSatisfy(query -> {
            String expression = query.path("expr").asText();
            List<String> metrics = found("(sluice_\\w+)", expression);
            assertThat(served.keySet()).containsAll(metrics);
            assertThat(metrics.stream().flatMap(name -> served.get(name).stream()))
                    .containsAll(found("(\\w+)(?==~?\")", expression))
                    .containsAll(found("(?<=by \\()(\\w+)", expression))
                    .containsAll(found(
                            "(?<=\\{\\{)(\\w+)", query.path("legendFormat").asText()));
        });
        assertThat(served.keySet())
                .containsAll(found("(sluice_\\w+)", dashboard.path("templating").toString()));
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private void rows(String resource, String... rows) {
        answers.put(resource, "{'rows': [" + String.join(",", rows) + "]}");
    }

    private List<String> scrape() throws IOException {
        Gauges gauges = new Gauges();
        new Scrape(this::answer, Instant.parse("2026-03-01T12:00:00Z"), gauges).clusters();
        return gauges.text().replace('"', '\'').lines().toList();
    }

    private JsonNode answer(String resource, Map<String, String> parameters) {
        if (problems.containsKey(resource)) {
            throw problems.get(resource);
        }
        try {
            return JSON.readTree(answers.getOrDefault(resource + parameters.getOrDefault("after", ""), "{}")
                    .replace('\'', '"'));
        } catch (JsonProcessingException e) {
            throw new AssertionError(e);
        }
    }
}
