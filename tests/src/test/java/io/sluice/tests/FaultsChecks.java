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
import io.sluice.contracts.Topic;
import io.sluice.launcher.Http;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

/** Crashes, lost records and poison. A part of {@link UniversityIT}. */
abstract class FaultsChecks {
    @Test
    void killingTheServicesDuringAnImportChangesNoTotal() throws Exception {
        Path file = Files.writeString(
                folder.resolve("many.txt"),
                HEADER
                        + IntStream.range(0, 60_000)
                                .mapToObj(
                                        id -> id + "|killed|p|a|u" + id % 7
                                                + "|2023-01-01T00:00:00|2023-01-01T00:00:00|2023-01-01T01:00:00|COMPLETED|60|billing=3,cpu=2|x\n")
                                .collect(Collectors.joining()));
        String token = sluice.adminToken();
        try (InputStream in = Files.newInputStream(file)) {
            assertThat(Http.send(
                                    "POST",
                                    URI.create("http://127.0.0.1:" + sluice.port() + "/api/v1/imports"),
                                    token,
                                    new Http.Body("text/plain", in))
                            .status())
                    .isEqualTo(202);
        }

        sluice.processes().get("standalone").destroyForcibly();

        await().atMost(Duration.ofMinutes(3)).ignoreExceptions().untilAsserted(() -> {
            assertThat(fields(sluice.get("usage?cluster=killed", token).path("total"), "runs", "cpuSeconds"))
                    .isEqualTo("60000 432000000");
            assertThat(fields(sluice.get("charges?cluster=killed", token).path("total"), "runs", "serviceUnits"))
                    .isEqualTo("60000 180000");
        });
    }

    @Test
    void aServiceThatHasMissedRecordsRebuildsItsTotals() throws Exception {
        JsonNode before = sluice.json("charges --by=cluster,month");
        SERVERS.execute("delete from billing.ledger; update billing.projected set number = 0");

        importText(HEADER).ok();

        assertThat(sluice.json("charges --by=cluster,month")).isEqualTo(before);
    }

    @Test
    void aPoisonRecordBlocksNothingAndCanBeReplayed() throws Exception {
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(SERVERS.kafkaClient(), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(Topic.OBSERVATIONS.name(), 0, null, "junk".getBytes(UTF_8)))
                    .get();
        }

        importText(HEADER + "1|poison|p|a|u|" + THIRTY_DAYS + "|cpu=1|x\n").ok();

        String token = sluice.adminToken();
        JsonNode letter = sluice.get("dead-letters", token).at("/rows/0");
        assertThat(letter.path("reason").asText()).contains("not a record of type Observations");
        assertThat(sluice.call(
                                "POST",
                                "/api/v1/dead-letters/" + letter.path("id").asText() + "/replay",
                                token)
                        .status())
                .isEqualTo(204);
        await().untilAsserted(() -> assertThat(rows(sluice.get("dead-letters", token), "id"))
                .hasSize(1)
                .doesNotContain(letter.path("id").asText()));
    }
}
