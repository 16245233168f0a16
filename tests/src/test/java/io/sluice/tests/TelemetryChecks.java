package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.sluice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Samples as an agent posts them or exporters serve them, and storage. A part of {@link UniversityIT}. */
abstract class TelemetryChecks {
    private final long hour = Instant.now().getEpochSecond() / 3600 * 3600 - 3 * 3600;

    @Test
    void lateAndRepeatedBatchesCountOnceForTheRunOfTheirTime() throws IOException {
        importText(HEADER.replace("JobName", "NodeList") + run(hour, "REQUEUED") + run(hour + 1200, "COMPLETED"))
                .ok();
        String credential = sluice.json("agents add g[1-2] --cluster=iris")
                .at("/rows/0/credential")
                .asText();
        long now = Instant.now().getEpochSecond();

        assertThat(post(credential, "g1", now + 4000, samples(hour, 0, 20, 55))
                        .body()
                        .path("taken")
                        .asBoolean())
                .as("a wrong clock")
                .isFalse();
        for (String samples : List.of(
                samples(hour + 1200, 10, 20, 0),
                samples(hour, 0, 20, 100),
                samples(hour + 1200, 0, 15, 0),
                samples(hour, 5, 9, 100))) {
            assertThat(post(credential, "g1", now, samples).status()).isEqualTo(200);
        }
        // A step that is stuck after the end, and a node that the job does not hold.
        post(credential, "g1", now, samples(hour + 1200, 21, 60, 0));
        post(credential, "g2", now, samples(hour, 0, 20, 0));
        post(credential, "g1", now, samples(now, 0, 0, 255));

        await().untilAsserted(
                        () -> assertThat(rows(sluice.json("telemetry gpus --cluster=iris"), "node", "stale", "watts"))
                                .containsExactly("g1 false 600.0", "g2 true 600.0"));
        assertThat(rows(
                        sluice.json("job 900 --cluster=iris"),
                        "state",
                        "cpuPercent",
                        "gpuPercent",
                        "idleGpuHours",
                        "gpuEnergyKwh",
                        "sampledPercent"))
                .containsExactly(
                        "COMPLETED 25.0 0.0 0.1667 0.100000 100.0", "REQUEUED 25.0 100.0 0.0000 0.100000 100.0");
        assertThat(sluice.run("job", "900", "--cluster=iris").ok())
                .contains("Ask for no GPU", "node: g1, gpu: 0, percent: 100.0");
        assertThat(rows(sluice.json("telemetry job 900 --cluster=iris"), "gpuPercent", "busyCpus"))
                .hasSize(20)
                .containsOnly("0.0 2.00");
        assertThat(rows(sluice.json("telemetry node g1 --gpu=0"), "gpuPercent"))
                .hasSize(83)
                .endsWith("null");
        assertThat(rows(sluice.json("telemetry --cluster=iris"), "nodes", "gpus", "idleHeldGpus", "gpuPercent"))
                .containsExactly("1 1 null null");
        theCredentialDoesNothingElse(credential, now);
    }

    private void theCredentialDoesNothingElse(String credential, long now) {
        String stranger = sluice.login("olaf");
        for (String resource : List.of("runs", "storage", "telemetry", "agents", "series/jobs/900")) {
            assertThat(sluice.call("GET", "/api/v1/" + resource, credential).status())
                    .as(resource)
                    .isEqualTo(401);
        }
        assertThat(List.of(
                        post(credential, "g3", now, ""),
                        sluice.post("ingest/listings?filesystem=a", credential, ""),
                        post(stranger, "g1", now, ""),
                        post(credential, "g1", now, "{}"),
                        post(credential, "g1", now, " ".repeat(3 << 20)),
                        sluice.call("GET", "/api/v1/series/jobs/900", stranger),
                        sluice.call("GET", "/api/v1/series/nodes/g1", stranger),
                        sluice.call("GET", "/api/v1/telemetry/gpus", stranger)))
                .map(Http.Reply::status)
                .containsExactly(403, 403, 401, 400, 413, 404, 403, 403);
        sluice.run("agents", "remove", credential.split("-")[2]).ok();
        assertThat(post(credential, "g1", now, "").status()).isEqualTo(401);
    }

    @Test
    void exportersStandInForAgents() throws IOException {
        UniversityIT.exporter.createContext("/e1", exchange -> {
            byte[] metrics = "DCGM_FI_DEV_GPU_UTIL{gpu=\"0\",hpc_job=\"5\"} 60\n".getBytes(UTF_8);
            exchange.sendResponseHeaders(200, metrics.length);
            exchange.getResponseBody().write(metrics);
            exchange.close();
        });
        importText("ClusterName=scraped\nNodeName=e[1-2] CPUs=4 Gres=gpu:1\nPartitionName=p Nodes=ALL\n")
                .ok();
        importText(HEADER.replace("JobName", "Elapsed")
                        + "5|scraped|p|a|u|%d|%1$d|Unknown|RUNNING|1-00:00:00|cpu=1,gres/gpu=1|00:01:00\n"
                                .formatted(hour))
                .ok();

        await().untilAsserted(() -> assertThat(rows(sluice.json("job 5 --cluster=scraped"), "gpuPercent", "cpuPercent"))
                .containsExactly("60.0 null"));
        assertThat(rows(sluice.json("telemetry nodes --cluster=scraped"), "node", "faults"))
                .containsExactly("e1 ", "e2 dcgm-exporter: its server answered HTTP 404");
    }

    @Test
    void storageGrowsTowardsItsQuotaAndCountsOnceWhoeverReportsIt() throws IOException {
        LocalDate today = LocalDate.now(ZoneId.of("Europe/Luxembourg"));
        listing(
                today.minusDays(10),
                "POSIX User\tpia\t600\t1000\nPOSIX User\trolf\t5\tnone\nPOSIX Group\tvision\t605\tnone\n");
        listing(today.minusDays(20), "POSIX User\tpia\t500\t900\nPOSIX User\tgone\t77\tnone\n");

        JsonNode storage = sluice.json("storage --filesystem=home");
        assertThat(rows(storage, "owner", "usedBytes", "quotaBytes", "bytesADay", "fullOn"))
                .map(row -> row.replaceFirst(
                        today.plusDays(29).toString(), today.plusDays(30).toString()))
                .containsExactly(
                        "pia 600 1000 10 " + today.plusDays(30), "rolf 5 null null null", "vision 605 null null null");
        assertThat(storage.at("/total/usedBytes").asLong()).isEqualTo(605);

        for (String cluster : List.of("iris", "aion")) {
            String credential = sluice.json("agents add login --storage --cluster=" + cluster)
                    .at("/rows/0/credential")
                    .asText();
            sluice.post(
                    "ingest/scans?filesystem=tank",
                    credential,
                    "{\"path\": \"/t\", \"findings\": [{\"sign\": \"CONDA\", \"owner\": \"rolf\", \"path\": \"/t/c\", \"files\": 2, \"bytes\": 3}]}");
            assertThat(sluice.post(
                                    "ingest/listings?filesystem=tank",
                                    credential,
                                    "NAME USED QUOTA\ntank 9K none\ntank/pia 4K 5K\n")
                            .status())
                    .isEqualTo(200);
        }
        await().untilAsserted(() -> assertThat(sluice.run("storage").ok())
                .containsPattern("pia +4.0 KiB +5.0 KiB")
                .containsPattern("total +9.6 KiB"));
        String token = sluice.login("pia");
        assertThat(rows(sluice.get("storage", token), "owner")).containsExactly("pia", "pia");
        assertThat(rows(sluice.get("storage/history?filesystem=home", token), "usedBytes"))
                .containsExactly("500", "600");
        assertThat(sluice.get("storage/findings", token).path("rows")).isEmpty();
        assertThat(rows(sluice.json("storage findings"), "found", "owner")).containsExactly("conda rolf");
        datasetsCountOnceAndOnlyWhileTheyExist(today);
        assertThat(sluice.call("DELETE", "/api/v1/storage?filesystem=home", token)
                        .status())
                .isEqualTo(403);
    }

    private static void datasetsCountOnceAndOnlyWhileTheyExist(LocalDate today) throws IOException {
        String header = "NAME USED REFER REFQUOTA\n";
        listing(today.minusDays(5), header + "pool/old 7000 7000 0\n");
        listing(today.minusDays(1), header + "pool/lab 1000 10 20\npool/lab/data 990 990 0\n");
        listing(today.minusDays(1), "POSIX User\tines\t900\tnone\n", "--filesystem=pool/lab/data");

        assertThat(rows(sluice.json("storage --filesystem=pool"), "owner", "usedBytes"))
                .containsExactly("lab 10", "data 990");
        assertThat(sluice.json("storage").at("/total/usedBytes").asLong()).isEqualTo(605 + 9 * 1024 + 1000);
        sluice.run("storage", "forget", "pool").ok();
        assertThat(sluice.json("storage").at("/total/usedBytes").asLong()).isEqualTo(605 + 9 * 1024 + 900);
    }

    private static void listing(LocalDate day, String text, String... options) throws IOException {
        String file =
                Files.writeString(UniversityIT.folder.resolve("home.txt"), text).toString();
        sluice.run(Stream.concat(Stream.of("import", "--at=" + day, file), Stream.of(options))
                        .toArray(String[]::new))
                .ok();
    }

    private static Http.Reply post(String credential, String node, long sentAt, String samples) {
        return sluice.post(
                "ingest/samples",
                credential,
                "{\"node\": \"%s\", \"sentAt\": %d, \"samples\": [%s]}".formatted(node, sentAt, samples));
    }

    /** Some of a run's, which are half a minute apart. */
    private static String samples(long since, int first, int last, int percent) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(i -> """
        {"at": %d, "seconds": 30, "jobs": [{"id": 900, "since": %d, "busyCpus": 2}],
         "gpus": [{"index": 0, "job": 900, "state": {"percent": %d, "watts": 600}}]}""".formatted(since + 30L * i, since, percent))
                .collect(Collectors.joining(","));
    }

    private static String run(long start, String state) {
        return "900|iris|interactive|guests|nils|%d|%1$d|%d|%s|00:15:00|cpu=8,node=1,gres/gpu=1|g1\n"
                .formatted(start, start + 600, state);
    }
}
