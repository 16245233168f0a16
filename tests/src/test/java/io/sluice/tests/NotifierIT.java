package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.sluice.contracts.Alert;
import io.sluice.contracts.Alert.Severity;
import io.sluice.contracts.Alert.Whose;
import io.sluice.contracts.Alerts;
import io.sluice.contracts.Codec;
import io.sluice.contracts.Topic;
import io.sluice.formats.grammar.HostList;
import io.sluice.launcher.DataFolder;
import jakarta.mail.internet.MimeMessage;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Alerts from Kafka to Discord and mail, beside a target that never answers. Each test keeps to kinds of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NotifierIT {
    private static final TestServers SERVERS = new TestServers();
    private static final String ADMINS = "admins@example.edu";
    private static final Pattern NODES = Pattern.compile("\\bn(\\d{3}|\\[[\\d,-]+])");
    private static final Pattern COUNT = Pattern.compile(": (\\d+) alerts");

    private record Letter(String subject, String body) {}

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    private static Product sluice;
    private static Webhook discord;
    private static ServerSocket dead;
    private static GreenMail mail;
    private static KafkaProducer<byte[], byte[]> kafka;

    @BeforeAll
    static void start() throws Exception {
        sluice = Product.in(folder.resolve("data"));
        discord = new Webhook();
        dead = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        mail = new GreenMail(new ServerSetup(Product.freePorts(), "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
        mail.setUser("sluice@example.edu", "sluice", "mail-password");
        mail.start();
        SERVERS.start(folder.resolve("servers"));
        Files.writeString(folder.resolve("password"), "mail-password\n");
        sluice.up(Files.writeString(
                folder.resolve("site.yaml"),
                SERVERS.yaml()
                        + """
                timezone: UTC
                clusters: [{name: lab}]
                notifier:
                  digest: "%d:00"
                  mail: {host: 127.0.0.1, port: %d, from: sluice@example.edu, user: sluice, password-file: password}
                  people: {address: "{user}@pattern.example.edu"}
                  targets:
                    channel: {discord: "%s"}
                    dead: {slack: "http://127.0.0.1:%d/%s", routes: [{severity: urgent}]}
                    admins: {mail: %s}
                    nagged: {mail: nagged@example.edu, remind: 1s, routes: [{kinds: hot}]}
                """.formatted(
                                LocalTime.now(ZoneOffset.UTC).plusHours(12).getHour(),
                                mail.getSmtp().getPort(),
                                discord.url(),
                                dead.getLocalPort(),
                                Webhook.TOKEN,
                                ADMINS)));
        kafka = new KafkaProducer<>(SERVERS.kafkaClient(), new ByteArraySerializer(), new ByteArraySerializer());
        kafka.partitionsFor(Topic.ALERTS.name());
    }

    @AfterAll
    static void stop() throws Exception {
        kafka.close();
        sluice.run("down");
        SERVERS.close();
        mail.stop();
        dead.close();
        discord.close();
    }

    @Test
    @Order(1)
    void anAlertAndItsResolutionAreToldAtOnceAndOnceAndNameNobody() throws Exception {
        Alert stranded = alert("stranded", "small01", Severity.URGENT, true, Whose.NOBODY);
        Alert idle = alert(
                "idle", "@everyone", Severity.WARNING, true, new Whose("ana", "vision", "77", "Its name is secret."));
        List<Duration> delays = new ArrayList<>();

        for (Alert next : List.of(stranded, idle, resolved(stranded), resolved(idle))) {
            int before = discord.arrivals().size();
            Instant sent = Instant.now();
            produce(List.of(next, stranded, next));
            soon().until(() -> discord.arrivals().size() > before);
            delays.add(Duration.between(sent, discord.arrivals().get(before).at()));
        }

        System.out.println("From Kafka to Discord: " + delays);
        assertThat(delays).allMatch(delay -> delay.toMillis() < 2000);
        assertThat(discord.messages())
                .hasSize(4)
                .noneMatch(message -> message.matches("(?s).*(ana|vision|secret).*"))
                .startsWith("""
                        **Urgent: stranded on small01 (lab)**
                        It happened.
                        Cost: 3 GPU-hours.
                        What to do: Mend it.
                        <http://127.0.0.1:%d/gpus>""".formatted(sluice.port()))
                .last()
                .asString()
                .startsWith("**Resolved: idle on \\@everyone");
        soon().untilAsserted(() -> assertThat(lettersTo(ADMINS))
                .anyMatch(letter -> letter.body().contains("user ana, account vision, job 77. Its name is secret."))
                .noneMatch(letter -> letter.subject().contains("stranded")));
        assertThat(discord.refusals()).isEmpty();
    }

    @Test
    @Order(2)
    void aRateLimitIsWaitedOut() throws Exception {
        discord.limitFor(Duration.ofSeconds(2));

        produce(IntStream.range(0, 8)
                .mapToObj(n -> alert("limited" + n, "x", Severity.INFO, true, Whose.NOBODY))
                .toList());

        soon().until(() -> told("limited").size() == 8);
        assertThat(discord.refusals()).extracting(Webhook.Refusal::status).containsExactly(429);
    }

    @Test
    @Order(3)
    void peopleAreMailedOnceAnAdminHasSeenThePreview() throws Exception {
        String token = sluice.adminToken();
        SERVERS.administer(
                "POST",
                "users",
                Map.of(
                        "username",
                        "a.smith",
                        "enabled",
                        true,
                        "email",
                        "smith@directory.example.edu",
                        "attributes",
                        Map.of("slurm_user", List.of("ana"))));
        sluice.run("import", "--cluster=lab", UniversityIT.sample("rest-slurmdb-associations.json"))
                .ok();
        Path sheet = Files.writeString(
                folder.resolve("groups.csv"),
                "group,user,email\nastro,ana,ana@sheet.example.edu\nastro,ben,ben@sheet.example.edu\n");
        sluice.run("plan", "accounts", sheet.toString(), "--cluster=lab", "--under=science")
                .ok();
        produce(Stream.of("an", "ben", "no address")
                .map(user -> violation("early", user, 1, Severity.WARNING))
                .toList());
        soon().until(() -> alertsMailed(ADMINS, "early") == 3);

        assertThat(sluice.run("notify", "people", "on").err()).contains("sluice notify preview");
        assertThat(rows(sluice.json("notify preview"), "user", "address", "source"))
                .containsExactlyInAnyOrder(
                        "ana smith@directory.example.edu directory",
                        "ben ben@sheet.example.edu sheet",
                        "an an@pattern.example.edu pattern",
                        "no address null null");
        assertThat(sluice.run("notify", "preview", "--user=ben").ok())
                .contains("To: ben@sheet.example.edu\nSubject: [Sluice] early", "What to do: Mend it.");
        sluice.run("notify", "people", "on").ok();
        assertThat(lettersTo("ben@sheet.example.edu")).isEmpty();

        for (int batch = 0; batch < 5; batch++) {
            produce(IntStream.range(1000 * batch, 1000 * batch + 1000)
                    .mapToObj(task -> violation("array", "ben", task, Severity.WARNING))
                    .toList());
        }
        produce(List.of(
                violation("lost", "no address", 1, Severity.WARNING), violation("array", "ben", 0, Severity.URGENT)));
        soon().until(() -> alertsMailed(ADMINS, "lost") == 1 && alertsMailed("ben@sheet.example.edu", "Urgent") == 1);

        String client = "clients/"
                + SERVERS.administer("GET", "clients?clientId=sluice-service", null)
                        .at("/0/id")
                        .asText();
        SERVERS.administer("PUT", client, Map.of("enabled", false));
        produce(List.of(violation("late", "ana", 1, Severity.WARNING)));
        soon().until(() -> sluice.get("alerts", token)
                .at("/total/deliveryFailure")
                .asText()
                .contains("people: Keycloak"));
        SERVERS.administer("PUT", client, Map.of("enabled", true));

        soon().until(() -> alertsMailed("smith@directory.example.edu", "late") == 1);
        soon().until(() -> alertsMailed("ben@sheet.example.edu", "array") >= 5000);
        assertThat(lettersTo("ben@sheet.example.edu")).hasSizeLessThanOrEqualTo(3);
        assertThat(alertsMailed(ADMINS, "array") + alertsMailed(ADMINS, "late")).isZero();
    }

    @Test
    @Order(4)
    void aDeadTargetIsShownWithoutItsAddress() throws Exception {
        dead.close();
        String token = sluice.adminToken();
        soon().until(() -> sluice.get("alerts", token)
                .at("/total/deliveryFailure")
                .asText()
                .contains("dead: Slack"));

        Shell.Result all = sluice.run("notify", "test");
        Shell.Result status = sluice.run("status");

        assertThat(all.err()).contains("dead: Slack cannot be reached");
        assertThat(status.err()).contains("alerts cannot be sent to dead");
        assertThat(rows(sluice.json("notify test --private --kind=hot"), "target", "delivered"))
                .containsExactly("admins true", "nagged true");
        assertThat(told("A test of")).hasSize(1);
        assertThat(rows(sluice.get("notify/messages?target=dead", token), "delivered", "failure"))
                .singleElement()
                .asString()
                .startsWith("false Slack");
        JsonNode latest = sluice.get("notify/messages?target=channel&limit=1", token);
        assertThat(rows(latest, "target", "delivered")).containsExactly("channel true");
        assertThat(told("A test of").get(0)).contains(latest.at("/rows/0/title").asText());
        assertThat(latest.at("/total/messages").asInt())
                .isEqualTo(discord.messages().size());
        assertThat(all + " " + status + sluice.get("notify", token) + sluice.get("notify/messages", token)
                        + Files.readString(new DataFolder(sluice.data()).log("standalone")))
                .contains("Sending to dead failed")
                .doesNotContain(Webhook.TOKEN, "mail-password");
    }

    @Test
    @Order(5)
    void silencesAcknowledgementsOutagesAndTheDigest() throws Exception {
        String token = sluice.adminToken();
        String silence = sluice.json("alerts silence --place=gpu[1-2] --for=1h")
                .at("/rows/0/id")
                .asText();
        Alert passing = alert("muted", "gpu2", Severity.URGENT, true, Whose.NOBODY);
        produce(List.of(
                alert("muted", "gpu1", Severity.URGENT, true, Whose.NOBODY),
                passing,
                resolved(passing),
                alert("muted", "gpu3", Severity.URGENT, true, Whose.NOBODY),
                alert("hot", "rack", Severity.URGENT, false, Whose.NOBODY)));
        soon().until(() -> !told("muted").isEmpty());
        assertThat(rows(sluice.get("alerts?kind=muted&open=true", token), "place", "silenced"))
                .containsExactly("gpu3 false", "gpu1 true");
        assertThat(told("muted")).singleElement().asString().contains("muted on gpu3");
        sluice.run("alerts", "unsilence", silence).ok();

        String outage = sluice.json("notify outages add Cooling --cluster=lab")
                .at("/rows/0/id")
                .asText();
        soon().until(() -> told("Urgent: Outage now").size() == 1);
        sluice.run("notify", "outages", "end", outage).ok();
        soon().until(() -> told("Resolved: The outage is over").size() == 1
                && told("muted on gpu1").size() == 1);

        soon().until(() -> alertsMailed("nagged@example.edu", "Still urgent: hot") > 0);
        sluice.run("alerts", "ack", "--kind=hot").ok();
        assertThat(sluice.run("alerts", "--kind=hot").ok())
                .containsPattern("hot on rack +service-account-sluice-operator");
        SERVERS.execute("update notifier.target set last_digest = 0 where name in ('channel', 'admins')");
        soon().until(() -> told("Digest").size() == 1 && alertsMailed(ADMINS, "Digest") == 1);
        assertThat(told("Digest").get(0))
                .contains("Many muted (lab): 3 new, 1 resolved, 2 open: gpu\\[1,3\\]")
                .doesNotContain("hot", "array");
        assertThat(lettersTo(ADMINS)).anyMatch(letter -> letter.body().contains("1 open (1 acknowledged)"));
        assertThat(told("muted on gpu2")).isEmpty();

        for (String wrong : List.of(
                "alerts/silences?for=1h",
                "alerts/silences?kind=a&for=91d",
                "alerts/silences?place=n%5B&for=1h",
                "alerts/acknowledgements?number=x",
                "notify/outages",
                "notify/outages?text=a&until=2020",
                "notify/test?severity=dire")) {
            assertThat(sluice.post(wrong, token, "{}").status()).as(wrong).isEqualTo(400);
        }
    }

    @Test
    @Order(6)
    void killingTheNotifierAmid500FailuresLosesNoneAndGivesAHandfulOfMessages() throws Exception {
        List<String> nodes = HostList.expand("n[001-500]");
        List<Alert> failures = nodes.stream()
                .map(node -> alert("down", node, Severity.URGENT, true, Whose.NOBODY))
                .toList();

        for (int i = 0; i < failures.size(); i++) {
            produce(List.of(failures.get(i)));
            if (i == 250) {
                soon().until(() -> !told("down").isEmpty());
                sluice.processes().get("standalone").destroyForcibly();
            }
        }
        soon().untilAsserted(() -> assertThat(nodesIn(told("Urgent: "))).containsAll(nodes));
        produce(failures.stream().map(NotifierIT::resolved).toList());

        soon().untilAsserted(() -> assertThat(told("Resolved: Many down: 500 alerts"))
                .singleElement()
                .asString()
                .contains("n\\[001-500\\]"));
        System.out.println("Messages for 500 failures and their resolutions: "
                + told("down").size());
        assertThat(told("down")).hasSizeLessThanOrEqualTo(8);
        assertThat(discord.refusals()).noneMatch(refusal -> refusal.status() == 400);
    }

    @Test
    @Order(7)
    void aSecondReplicaDoublesNeitherMessagesNorTheDigest() throws Exception {
        Product second = Product.in(folder.resolve("second"));
        String site =
                Files.readString(folder.resolve("site.yaml")).replace("keycloak: {", "keycloak: {realm: second, ");
        try {
            second.up(Files.writeString(folder.resolve("second.yaml"), site));
            int digests = told("Digest").size();
            // Both replicas then find the same backlog at the same moment.
            SERVERS.execute("update notifier.target set last_digest = 0, not_before = "
                    + Instant.now().plusSeconds(7).toEpochMilli() + " where name = 'channel'");
            produce(IntStream.range(0, 8)
                    .mapToObj(n -> alert("twice" + n, "x", Severity.INFO, true, Whose.NOBODY))
                    .toList());

            soon().during(Duration.ofSeconds(6)).until(() -> told("Digest").size() > digests);
            assertThat(told("Digest")).hasSize(digests + 1);
            assertThat(told("twice")).hasSize(8);
        } finally {
            second.run("down");
        }
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(100));
    }

    private static void produce(List<Alert> alerts) throws ExecutionException, InterruptedException {
        kafka.send(new ProducerRecord<>(Topic.ALERTS.name(), Codec.encode(new Alerts(alerts))))
                .get();
    }

    private static Alert violation(String kind, String user, int job, Severity severity) {
        return alert(kind, "", severity, false, new Whose(user, "astro", Integer.toString(job), ""));
    }

    private static Alert alert(String kind, String place, Severity severity, boolean shared, Whose whose) {
        return new Alert(
                String.join("/", kind, place, whose.user(), whose.job()),
                kind,
                "lab",
                severity,
                Alert.State.OPEN,
                Instant.now().getEpochSecond(),
                shared,
                new Alert.Words(
                        "Many " + kind, place, kind + " on " + place, "It happened.", "3 GPU-hours.", "Mend it."),
                whose,
                "/gpus");
    }

    private static Alert resolved(Alert open) {
        return new Alert(
                open.id(),
                open.kind(),
                open.cluster(),
                open.severity(),
                Alert.State.RESOLVED,
                Instant.now().getEpochSecond(),
                open.shared(),
                open.words(),
                open.whose(),
                open.page());
    }

    /** Discord's messages whose title holds the text. */
    private static List<String> told(String text) {
        return discord.messages().stream()
                .filter(message -> message.lines().findFirst().orElseThrow().contains(text))
                .toList();
    }

    private static List<String> nodesIn(List<String> messages) {
        return NODES.matcher(String.join("\n", messages).replace("\\", ""))
                .results()
                .flatMap(list -> HostList.expand(list.group()).stream())
                .toList();
    }

    private static int alertsMailed(String address, String inSubject) throws Exception {
        return lettersTo(address).stream()
                .filter(letter -> letter.subject().contains(inSubject))
                .map(letter -> COUNT.matcher(letter.subject()))
                .mapToInt(count -> count.find() ? Integer.parseInt(count.group(1)) : 1)
                .sum();
    }

    private static List<Letter> lettersTo(String address) throws Exception {
        List<Letter> letters = new ArrayList<>();
        for (MimeMessage message : mail.getReceivedMessages()) {
            if (message.getHeader("To", ",").equals(address)) {
                letters.add(new Letter(message.getSubject(), (String) message.getContent()));
            }
        }
        return letters;
    }
}
