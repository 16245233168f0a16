package io.sluice.tests;

import static io.sluice.tests.UniversityIT.sluice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The figures for Prometheus. A part of {@link UniversityIT}. */
abstract class MetricsChecks {
    @Test
    void theyAreTheApisFigures() throws IOException {
        Path listing = Files.writeString(
                UniversityIT.folder.resolve("pool.txt"), "NAME USED QUOTA\npool 9K none\npool/pia 4K 5K\n");
        sluice.run("import", "--filesystem=pool", listing.toString()).ok();
        String admin = sluice.adminToken();
        Map<String, Double> series = scrape(admin);

        JsonNode gpus = sluice.get("gpus", admin).path("total");
        assertThat(gpus.path("total").asInt()).isPositive();
        for (String state : List.of("allocated", "free", "stranded", "unavailable")) {
            assertThat(sum(series, "sluice_gpus\\{.*state=\"" + state + "\".*"))
                    .as(state)
                    .isEqualTo(gpus.path(state).asLong());
        }
        Map.of(
                        "sluice_stranded_gpus\\{.*", "gpus /total/stranded",
                        "sluice_nodes\\{.*", "nodes /total/nodes",
                        "sluice_cpus\\{.*", "nodes /total/cpus",
                        "sluice_jobs\\{.*\"running\".*", "queue /total/running",
                        "sluice_jobs\\{.*\"pending\".*", "queue /total/pending",
                        "sluice_pending_gpus\\{.*", "queue /total/gpusAskedFor")
                .forEach((pattern, figure) -> assertThat(sum(series, pattern))
                        .as(figure)
                        .isEqualTo(sluice.get(figure.split(" ", -1)[0], admin)
                                .requiredAt(figure.split(" ", -1)[1])
                                .asLong()));
        assertThat(sum(series, "sluice_source_up.*")).isEqualTo(8);
        assertThat(series).containsEntry("sluice_storage_used_bytes{filesystem=\"pool\",}", 9216.0);
        assertThat(series).containsEntry("sluice_data_stale{cluster=\"lab\",}", 1.0);
    }

    @Test
    void aGrantShowsTheClustersAndNothingOfAdmins() throws IOException {
        Map<String, Double> series = scrape(sluice.login("watcher --account=science"));

        assertThat(series.keySet())
                .anyMatch(name -> name.startsWith("sluice_gpus{"))
                .noneMatch(name -> name.contains("alerts") || name.contains("storage"));
    }

    /** Each series, with its labels, and its value. */
    static Map<String, Double> scrape(String token) throws IOException {
        HttpURLConnection request =
                Http.open("GET", URI.create("http://127.0.0.1:" + sluice.port() + "/api/v1/metrics"), token, null);
        assertThat(request.getContentType()).startsWith("text/plain");
        try (InputStream in = request.getInputStream()) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .collect(Collectors.toMap(
                            line -> line.substring(0, line.lastIndexOf(' ')),
                            line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
        }
    }

    private static long sum(Map<String, Double> series, String pattern) {
        return series.entrySet().stream()
                .filter(one -> one.getKey().matches(pattern))
                .mapToLong(one -> one.getValue().longValue())
                .sum();
    }
}
