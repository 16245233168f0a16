package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Topic;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.io.TempDir;

/** examples/university.yaml, fed by imports. Each test keeps to clusters of its own. */
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class UniversityIT {
    private static final String HEADER =
            "JobID|Cluster|Partition|Account|User|Submit|Start|End|State|Timelimit|AllocTRES|JobName\n";
    private static final String THIRTY_DAYS =
            "2025-04-16T00:00:00|2025-04-16T00:00:00|2025-05-16T00:00:00|COMPLETED|30-00:00:00";
    private static final TestServers SERVERS = new TestServers();

    @TempDir
    static Path folder;

    private static Product sluice;
    private static Webhook webhook;
    private static String firstWords;

    @BeforeAll
    static void start() throws Exception {
        sluice = Product.in(folder.resolve("data"));
        webhook = new Webhook();
        SERVERS.start(folder.resolve("servers"));
        firstWords = sluice.up(site(UnaryOperator.identity()));
        importText(HEADER
                        + "1|iris|batch|physics|ana|" + THIRTY_DAYS + "|cpu=56,mem=224G,node=2|a\n"
                        + "2|aion|batch|physics|ben|" + THIRTY_DAYS + "|cpu=256,mem=448G,node=2|b\n"
                        + "3|iris|gpu|vision|cat|" + THIRTY_DAYS + "|cpu=28,mem=756G,node=1,gres/gpu=4|c\n"
                        + "4|iris|bigmem|vision|dan|" + THIRTY_DAYS + "|cpu=112,mem=3024G,node=1|d\n")
                .ok();
        sluice.run("import", "--cluster=lab", "--timezone=UTC", sample("sacct-all.psv"))
                .ok();
        // The weights and factors come after the runs, so what depends on them is rebuilt.
        sluice.run(
                        "import",
                        "--cluster=lab",
                        sample("rest-partitions.json"),
                        sample("rest-slurmdb-qos.json"),
                        sample("rest-slurmdb-associations.json"),
                        sample("rest-nodes.json"))
                .ok();
    }

    @AfterAll
    static void stop() throws Exception {
        sluice.run("down");
        SERVERS.close();
        webhook.close();
    }

    @Nested
    @Order(1)
    class Figures {
        @Test
        void thePublishedExamplesComeOutExactly() {
            assertThat(rows(
                            sluice.json("charges --by=cluster,partition --from=2025-04 --to=2025-06"),
                            "cluster",
                            "partition",
                            "serviceUnits",
                            "cost"))
                    .contains(
                            "iris batch 80640 2419.20",
                            "aion batch 289382.4 8681.47",
                            "iris gpu 184320 5529.60",
                            "iris bigmem 161280 4838.40");
        }

        @Test
        void aRunIsSplitAtTheMonthsEndAndCountedOnce() {
            assertThat(rows(sluice.json("charges --cluster=aion --by=month"), "month", "runs", "serviceUnits"))
                    .containsExactly("2025-04 1 144691.2", "2025-05 0 144691.2");
            assertThat(rows(sluice.json("usage --cluster=aion --by=day --from=2025-05-15"), "day", "cpuSeconds"))
                    .containsExactly("2025-05-15 " + 256 * 86_400);
        }

        @Test
        void theTreeIsRolledUpAndGpusAreSplitByType() {
            JsonNode usage = sluice.json("usage --cluster=lab --by=account");

            assertThat(rows(usage, "account", "parent", "runs"))
                    .contains("root null 43", "university root 37", "science university 25", "astro science 13");
            assertThat(usage.at("/total/runs").asInt()).isEqualTo(43);
            assertThat(rows(sluice.json("usage --cluster=lab --by=account --account=science --flat"), "account"))
                    .containsExactly("astro", "genomics");
            assertThat(rows(sluice.json("usage --cluster=lab --by=gpu-type"), "gpuType", "gpuSeconds"))
                    .containsExactly("null 0", "gtx1080ti 13", "rtx2080ti 104", "rtx8000 84");
        }

        @Test
        void fairshareFollowsSettingsThatCameLate() throws IOException {
            List<String> sshare = Files.readAllLines(Path.of(sample("sshare.psv"))).stream()
                    .skip(1)
                    .map(line -> line.split("\\|")[4])
                    .toList();

            assertThat(rows(sluice.json("fairshare --cluster=lab"), "rawUsage"))
                    .containsExactlyInAnyOrderElementsOf(sshare);
        }

        @Test
        void jobsAreFoundAndPaged() {
            String token = sluice.adminToken();
            List<String> paged = new ArrayList<>();
            JsonNode page = sluice.get("runs?cluster=lab&limit=10", token);
            for (;
                    page.has("next");
                    page = sluice.get(
                            "runs?cluster=lab&limit=10&after="
                                    + page.path("next").asText(),
                            token)) {
                paged.addAll(rows(page, "job", "submit"));
            }
            paged.addAll(rows(page, "job", "submit"));

            assertThat(paged).hasSize(43).doesNotHaveDuplicates();
            assertThat(rows(sluice.json("jobs --cluster=lab --job=6"), "job"))
                    .hasSize(6)
                    .contains("6_0", "6_5");
            assertThat(rows(sluice.json("jobs --cluster=lab --job=11+1"), "jobId"))
                    .containsExactly("12");
            assertThat(rows(sluice.json("jobs --cluster=lab --state=requeued,timeout"), "job"))
                    .containsExactly("23", "1");
            assertThat(rows(sluice.get("runs?cluster=lab&name=" + Http.encode("GRÖ"), token), "name"))
                    .containsExactly("größe 模型 é");
        }

        @Test
        void aWrongQuestionGetsAProblemAndNoFigure() {
            String token = sluice.adminToken();

            Map.of(
                            "usage?acount=astro",
                            "unknown parameter 'acount'",
                            "usage?flat=yes",
                            "'flat' must be true or false",
                            "usage?user=a&user=b",
                            "given twice",
                            "charges?by=colour",
                            "cannot group by 'colour'",
                            "usage?from=2025-02-30",
                            "'from' must be a date",
                            "runs?limit=10001",
                            "'limit' must be",
                            "runs?user=%00",
                            "cannot be searched for")
                    .forEach((query, detail) -> assertThat(fields(
                                    sluice.call("GET", "/api/v1/" + query, token)
                                            .body(),
                                    "status",
                                    "detail"))
                            .startsWith("400 ")
                            .contains(detail));
        }

        @Test
        void aRunThatCannotBePricedIsNotFree() throws IOException {
            importText(HEADER + "1|unpriced|p|a|u|" + THIRTY_DAYS + "|cpu=1|x\n")
                    .ok();

            assertThat(fields(
                            sluice.json("charges --cluster=unpriced").path("total"),
                            "serviceUnits",
                            "cost",
                            "unpricedRuns"))
                    .isEqualTo("null null 1");
            assertThat(sluice.json("charges --from=2025-05 --to=2025-06 --cluster=unpriced")
                            .at("/total/unpricedSeconds")
                            .asInt())
                    .isEqualTo(15 * 86_400);
        }

        @Test
        void productionJobsGiveTheirPublishedTotalsTwiceOver() {
            Path graham = Product.ROOT.resolve("../shared/samples/public/graham/graham-2021-reshaped-sacct.txt.gz");
            assumeTrue(Files.exists(graham), "skipped: the public samples are not beside the checkout");

            for (int time = 0; time < 2; time++) {
                sluice.run("import", graham.toString()).ok();

                JsonNode usage = sluice.json("usage --cluster=graham --by=account");
                assertThat(fields(usage.path("total"), "runs", "cpuSeconds", "gpuSeconds", "estimatedRuns"))
                        .isEqualTo("133025 26453662675 325586053 133025");
                assertThat(usage.path("rows")).hasSize(578);
                assertThat(sluice.json("usage --cluster=graham --by=partition").path("rows"))
                        .hasSize(41);
            }
            Map.of(
                            "COMPLETED",
                            110_171,
                            "TIMEOUT",
                            9613,
                            "FAILED",
                            9490,
                            "CANCELLED",
                            1719,
                            "OUT_OF_MEMORY",
                            1530,
                            "NODE_FAIL",
                            502)
                    .forEach((state, runs) -> assertThat(sluice.json("jobs --cluster=graham --limit=1 --state=" + state)
                                    .at("/total/runs")
                                    .asInt())
                            .isEqualTo(runs));
        }

        @Test
        void aBadLineIsReportedAndTheOthersAreKept() throws IOException {
            String name = "'; drop table \\N\t\"x\"";
            Shell.Result result = importText(HEADER + "1|bad|p|a|u|" + THIRTY_DAYS + "|cpu=1|" + name + "\n2|bad|p|a|u|"
                    + THIRTY_DAYS + "|cpu=many|x\n");

            assertThat(result.status()).isEqualTo(3);
            assertThat(result.err()).contains("import.txt:3: AllocTRES 'cpu=many'");
            assertThat(rows(sluice.json("jobs --cluster=bad"), "name")).containsExactly(name);
            assertThat(importText("JobID|State\n" + "1|FAILED\n".repeat(500_000))
                            .err())
                    .contains("the file lacks Submit");
        }

        @Test
        void historyRaisesViolationsButNoMessageAndSparesARequeuedJob() throws IOException {
            String oneMinute =
                    "2024-01-02T00:00:00|2024-01-02T00:00:00|2024-01-02T00:01:00|COMPLETED|2-00:00:00|cpu=1|x\n";
            importText(HEADER + "1|limits|p|a|u|" + oneMinute + "2|limits|p|a|u|" + oneMinute)
                    .ok();
            importText(
                            HEADER
                                    + "2|limits|p|a|u|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-02T00:00:00|REQUEUED|2-00:00:00|cpu=1|x\n")
                    .ok();

            assertThat(rows(sluice.json("violations --cluster=limits"), "rule", "job", "user"))
                    .containsExactly("long-time-limit 1 u");
            assertThat(sluice.json("alerts").path("rows")).isEmpty();
            assertThat(webhook.messages()).isEmpty();
        }
    }

    @Nested
    @Order(2)
    class Access {
        @Test
        void everyOperationNeedsAToken() {
            JsonNode paths =
                    sluice.call("GET", "/q/openapi?format=json", null).body().path("paths");

            assertThat(paths).hasSizeGreaterThan(12);
            paths.properties()
                    .forEach(path -> path.getValue().properties().forEach(operation -> {
                        assertThat(operation
                                        .getValue()
                                        .at("/responses/default/content")
                                        .has("application/problem+json"))
                                .isTrue();
                        for (String token : new String[] {null, "forged"}) {
                            Http.Reply reply = sluice.call(
                                    operation.getKey().toUpperCase(Locale.ROOT),
                                    path.getKey().replaceAll("\\{\\w+}", "x"),
                                    token);
                            assertThat(reply.status()).as(path.getKey()).isEqualTo(401);
                            assertThat(reply.body().path("status").asInt()).isEqualTo(401);
                        }
                    }));
        }

        @Test
        void aUserSeesOnlyTheirOwn() {
            String token = sluice.login("bruno");

            for (String resource : List.of("runs", "usage?by=user", "charges?by=user", "fairshare")) {
                assertThat(rows(sluice.get(resource, token), "user"))
                        .as(resource)
                        .containsOnly("bruno");
            }
            assertThat(sluice.get("usage?by=account", token).path("total"))
                    .isEqualTo(sluice.json("usage --user=bruno").path("total"));
            assertThat(rows(sluice.get("usage?by=account", token), "account", "runs"))
                    .containsExactly("astro 6");
            for (String resource : List.of(
                    "runs?user=asha", "runs?job=2", "usage?user=asha", "charges?account=vision", "violations")) {
                JsonNode report = sluice.get(resource, token);
                assertThat(report.path("rows")).as(resource).isEmpty();
                assertThat(report.path("total").elements().next().asLong())
                        .as(resource)
                        .isZero();
            }
            for (String resource : List.of(
                    "api/v1/users", "api/v1/alerts", "api/v1/dead-letters", "api/v1/imports/x", "internal/runs")) {
                assertThat(sluice.call("GET", "/" + resource, token).status())
                        .as(resource)
                        .isIn(403, 406);
            }
            assertThat(sluice.call("POST", "/api/v1/users/bruno/grant", token).status())
                    .isEqualTo(403);
        }

        @Test
        void aProfessorSeesTheirAccountsAndAllBelow() {
            String token = sluice.login("prof --account=science");

            assertThat(rows(sluice.get("charges?by=account", token), "account"))
                    .containsExactly("astro", "genomics", "science");
            assertThat(rows(sluice.get("runs", token), "account")).hasSize(25).containsOnly("astro", "genomics");
            assertThat(rows(sluice.json("users grant prof --account=vision --role=finance"), "roles", "accounts"))
                    .containsExactly("finance,pi science,vision");
            assertThat(rows(sluice.json("users revoke prof --account=science,vision --role=pi"), "roles", "accounts"))
                    .containsExactly("finance ");
        }

        @Test
        void financeSeesAllChargesAndIsToldWhyItSeesNoRuns() {
            String token = sluice.login("accountant --role=finance");

            assertThat(sluice.get("charges", token).path("total"))
                    .isEqualTo(sluice.json("charges").path("total"));
            assertThat(sluice.call("GET", "/api/v1/runs", token)
                            .body()
                            .path("detail")
                            .asText())
                    .contains("not matched to a Slurm user");
        }

        @Test
        void theFirstAdminMustChooseAPassword() {
            Matcher login = Pattern.compile("admin / (\\w+)").matcher(firstWords);

            assertThat(login.find()).isTrue();
            assertThat(Shell.run(Map.of(), login.group(1), sluice.command("token", "--user=admin"))
                            .err())
                    .contains("first choose a password");
        }
    }

    @Nested
    @Order(3)
    class Faults {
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

            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofSeconds(1))
                    .ignoreExceptions()
                    .untilAsserted(() -> {
                        assertThat(fields(
                                        sluice.get("usage?cluster=killed", token)
                                                .path("total"),
                                        "runs",
                                        "cpuSeconds"))
                                .isEqualTo("60000 432000000");
                        assertThat(fields(
                                        sluice.get("charges?cluster=killed", token)
                                                .path("total"),
                                        "runs",
                                        "serviceUnits"))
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

    @Nested
    @Order(4)
    class Apart {
        @Test
        void theServicesRunAloneAndFollowANewRateCard() throws IOException {
            List<String> queries = List.of(
                    "usage --by=account,month",
                    "fairshare",
                    "gpus",
                    "violations --limit=50",
                    "jobs --cluster=lab",
                    "alerts",
                    "users");
            List<JsonNode> together = queries.stream().map(sluice::json).toList();
            JsonNode paths =
                    sluice.call("GET", "/q/openapi?format=json", null).body().path("paths");
            sluice.run("down").ok();

            sluice.up(site(yaml -> yaml.replace("cpu: 0.57, mem-gib: 1/1.75", "cpu: 1/3")), "--split");

            assertThat(sluice.processes()).hasSize(9);
            assertThat(queries.stream().map(sluice::json).toList()).isEqualTo(together);
            assertThat(fields(sluice.json("charges --cluster=aion").path("total"), "serviceUnits", "cost"))
                    .isEqualTo("61440 1843.20");
            importText(HEADER + "1|apart|p|a|u|" + THIRTY_DAYS + "|cpu=1|x\n").ok();
            assertThat(sluice.json("usage --cluster=apart").at("/total/runs").asInt())
                    .isOne();
            assertThat(sluice.call("GET", "/q/openapi?format=json", null).body().path("paths"))
                    .isEqualTo(paths);
            assertThat(new Product(sluice.data(), sluice.port() + 6)
                            .call("GET", "/api/v1/usage", null)
                            .status())
                    .as("called directly")
                    .isEqualTo(401);
        }
    }

    /** The example, with the test's servers and webhook, and no decay on the lab's cluster. */
    private static Path site(UnaryOperator<String> edit) throws IOException {
        String example = Files.readString(Product.ROOT.resolve("examples/university.yaml"))
                .replace("clusters:\n", "clusters:\n  - {name: lab, half-life: 0}\n");
        return Files.writeString(folder.resolve("site.yaml"), edit.apply(example) + SERVERS.yaml() + webhook.yaml());
    }

    private static Shell.Result importText(String text) throws IOException {
        return sluice.run(
                "import", Files.writeString(folder.resolve("import.txt"), text).toString());
    }

    private static String sample(String name) {
        return Product.ROOT.resolve("tests/samples/slurm-22.05/" + name).toString();
    }
}
