package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.SERVERS;
import static io.sluice.tests.UniversityIT.THIRTY_DAYS;
import static io.sluice.tests.UniversityIT.folder;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.sluice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.AuditEvent;
import io.sluice.contracts.Codec;
import io.sluice.contracts.Topic;
import io.sluice.launcher.Http;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

/** Service accounts, exports and the audit log. A part of {@link UniversityIT}. */
abstract class IntegrationChecks {
    @Test
    void aServiceAccountHasALoginsRightsUntilItsSecretIsReplaced() throws IOException {
        String admin = sluice.adminToken();
        JsonNode first = sluice.json("service-accounts add portal --account=science --slurm-user=chen")
                .at("/rows/0");
        String token = token(first);

        assertThat(export("--cluster=lab", token))
                .extracting(run -> run.path("jobId").asText())
                .containsExactlyInAnyOrderElementsOf(rows(sluice.get("runs?cluster=lab", token), "jobId"));
        assertThat(rows(sluice.get("runs", token), "account")).containsOnly("astro", "genomics", "vision");
        assertThat(sluice.call("GET", "/api/v1/service-accounts", token).status())
                .isEqualTo(403);
        assertThat(rows(sluice.get("service-accounts", admin), "name", "roles", "secret"))
                .contains("portal pi ");
        assertThat(rows(sluice.get("users", admin), "login")).noneMatch(login -> login.contains("portal"));
        assertThat(sluice.post("service-accounts/portal", admin, "{}").status()).isEqualTo(409);

        JsonNode second = sluice.json("service-accounts rotate portal").at("/rows/0");
        assertThat(token(first)).isEmpty();
        assertThat(token(second)).isNotEmpty();
        sluice.post("service-accounts/portal/revoke", admin, "{\"accounts\": [\"science\"]}");
        sluice.run("service-accounts", "remove", "portal").ok();
        assertThat(token(second)).isEmpty();

        await().untilAsserted(() -> assertThat(rows(sluice.get("audit?subject=portal", admin), "action", "detail"))
                .containsExactly(
                        "service-account-removed roles [pi], accounts [], Slurm user [chen]",
                        "service-account-revoked roles [pi], accounts [], Slurm user [chen] (before: roles [pi], accounts [science], Slurm user [chen])",
                        "service-account-rotated roles [pi], accounts [science], Slurm user [chen]",
                        "service-account-added roles [pi], accounts [science], Slurm user [chen]"));
    }

    @Test
    void sluicesOwnClientsAreOutOfReach() {
        String admin = sluice.adminToken();

        assertThat(rows(sluice.get("service-accounts", admin), "clientId")).noneMatch(id -> id.startsWith("sluice"));
        for (String own : List.of("sluice-operator", "sluice-gateway", "sluice-cli", "realm-management")) {
            assertThat(sluice.post("service-accounts/" + own + "/rotate", admin, "{}")
                            .status())
                    .isEqualTo(404);
            assertThat(sluice.call("DELETE", "/api/v1/service-accounts/" + own, admin)
                            .status())
                    .isEqualTo(404);
        }
        assertThat(sluice.post("service-accounts/x", admin, "{\"roles\": [\"service\"]}")
                        .status())
                .isEqualTo(400);
        assertThat(sluice.post("users/service-account-integration-x", admin, "{}")
                        .status())
                .isEqualTo(400);
    }

    @Test
    void financeExportsAllRunsAndReadsOnlyBillingsPartOfTheAuditLog() throws Exception {
        String admin = sluice.adminToken();
        String token = token(sluice.post("service-accounts/erp", admin, "{\"roles\": [\"finance\"]}")
                .body());
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(SERVERS.kafkaClient(), new ByteArraySerializer(), new ByteArraySerializer())) {
            for (String id : List.of("first", "first", "second")) {
                AuditEvent event = new AuditEvent(id, 1_700_000_000, "billing", "maria", "payer-set", id, "");
                producer.send(new ProducerRecord<>(Topic.AUDIT.name(), Codec.encode(event)))
                        .get();
            }
        }

        await().untilAsserted(
                        () -> assertThat(rows(sluice.get("audit?actor=maria&action=payer-set", token), "subject", "at"))
                                .containsExactly("second 2023-11-14T22:13:20Z", "first 2023-11-14T22:13:20Z"));
        assertThat(rows(sluice.get("audit?subject=erp", admin), "service")).containsExactly("gateway");
        assertThat(rows(sluice.get("audit", token), "service")).containsOnly("billing");
        assertThat(export("--cluster=lab", admin)).anyMatch(run -> run.hasNonNull("cpuPercent"));
        assertThat(export("--cluster=lab", token))
                .hasSize(sluice.get("runs?cluster=lab", admin).at("/total/runs").asInt())
                .anyMatch(run -> run.hasNonNull("cost"))
                .noneMatch(run -> Stream.of("cpuPercent", "memoryPercent", "usedCpuSeconds", "peakMemoryMib")
                        .anyMatch(run::hasNonNull));
    }

    @Test
    void aCursorGivesWhatHasChangedMovedOrGone() throws IOException {
        String admin = sluice.adminToken();
        Path cursor = folder.resolve("cursor");
        String options = "--cluster=synced --account=a --from=2025 --to=2025-06 --cursor-file=" + cursor;
        String waits = "|2025-04-16T00:00:00|None|Unknown|PENDING|60||x\n";
        importText(HEADER + "1|synced|p|a|u" + waits + "2|synced|p|a|u" + waits + "3|synced|p|a|u" + waits
                        + IntStream.range(0, 4500)
                                .mapToObj(i -> (100 + 20 * i) + "|synced|p|a|u|" + THIRTY_DAYS + "|cpu=1|x\n")
                                .collect(Collectors.joining()))
                .ok();
        assertThat(export(options, admin))
                .extracting(run -> run.path("jobId"))
                .hasSize(4503)
                .doesNotHaveDuplicates();
        assertThat(export(options, admin)).isEmpty();
        String before = Files.readString(cursor).strip();

        importText(HEADER + "1|synced|p|a|u|" + THIRTY_DAYS + "|cpu=1|=1+1\n"
                        + "2|synced|p|b|u|" + THIRTY_DAYS + "|cpu=1|moved\n"
                        + "3|synced|p|a|u|2025-04-16T00:00:00|2025-07-01T00:00:00|2025-07-01T01:00:00|COMPLETED|60|cpu=1|late\n"
                        + "90001|synced|p|a|u|" + THIRTY_DAYS + "|cpu=1|new\n")
                .ok();

        assertThat(export(options, admin))
                .map(run -> fields(run, "removed", "jobId", "name"))
                .containsExactly("true 2 ", "true 3 ", "false 1 =1+1", "false 90001 new");
        assertThat(sluice.run(
                                "export",
                                "runs",
                                "--cluster=synced",
                                "--account=a",
                                "--from=2025",
                                "--to=2025-06",
                                "--format=csv",
                                "--since=" + before)
                        .ok()
                        .lines())
                .hasSize(5)
                .anyMatch(line -> line.startsWith("false,synced,1,1,'=1+1,u,a,"));
        assertThat(sluice.run("export", "xdmod", "--cluster=synced", "--from=2025-07")
                        .ok())
                .startsWith("3|3|synced|p||a|a||u||2025-04-15T22:00:00|")
                .endsWith("|late\n")
                .hasLineCount(1);
        assertThat(sluice.call("GET", "/api/v1/exports/runs?since=99999" + before, admin)
                        .status())
                .isEqualTo(409);
        assertThat(sluice.call("GET", "/api/v1/exports/runs?since=yesterday", admin)
                        .status())
                .isEqualTo(400);
    }

    @Test
    void aRunThatTurnsOutToBeAnotherIsRemoved() throws IOException {
        String admin = sluice.adminToken();
        String options = "--cluster=autumn --cursor-file=" + folder.resolve("autumn");
        String job = HEADER + "4|autumn|p|a|u|%s|None|Unknown|PENDING|60||x\n";
        importText(job.formatted("2024-10-27T02:30:00")).ok();
        assertThat(export(options, admin)).hasSize(1);

        importText(job.formatted(Instant.parse("2024-10-27T01:30:00Z").getEpochSecond()))
                .ok();

        assertThat(export(options, admin))
                .map(run -> fields(run, "removed", "submit"))
                .containsExactly("true 2024-10-27T00:30:00Z", "false 2024-10-27T01:30:00Z");
    }

    private static List<JsonNode> export(String options, String token) throws IOException {
        String lines = Shell.run(
                        Map.of("SLUICE_TOKEN", token), "", sluice.command(("export runs " + options).split(" ")))
                .ok();
        return Http.JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }

    /** Empty if Keycloak refuses. */
    private static String token(JsonNode account) throws IOException {
        String form = Http.query(Map.of(
                "grant_type", "client_credentials",
                "client_id", account.path("clientId").asText(),
                "client_secret", account.path("secret").asText()));
        return Http.send(
                        "POST",
                        URI.create(account.path("tokenUrl").asText()),
                        null,
                        new Http.Body(
                                "application/x-www-form-urlencoded", new ByteArrayInputStream(form.getBytes(UTF_8))))
                .body()
                .path("access_token")
                .asText();
    }
}
