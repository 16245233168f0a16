package io.sluice.notifier.channels;

import static io.sluice.notifier.Examples.ANA;
import static io.sluice.notifier.Examples.NOON;
import static io.sluice.notifier.Examples.WORDING;
import static io.sluice.notifier.Examples.alert;
import static io.sluice.notifier.Examples.opening;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.sluice.contracts.Alert.Severity;
import io.sluice.notifier.wording.Message;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhooksTest {
    private static final Message MESSAGE =
            WORDING.of(List.of(opening(alert("@all", Severity.WARNING, true, ANA))), false, NOON);

    private record Answer(int status, String body, Map<String, String> headers) {}

    private record Request(String address, Headers headers, String body) {}

    private final Deque<Answer> answers = new ConcurrentLinkedDeque<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private URI address;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(new Request(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            Answer answer = requireNonNullElse(answers.poll(), new Answer(200, "ok", Map.of()));
            answer.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/s3cret");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void discordPingsNobodyAndKeepsToItsRateLimit() throws Exception {
        answers.add(new Answer(429, "{\"retry_after\": 0.25}", Map.of("Retry-After", "1")));
        answers.add(new Answer(200, "{}", Map.of("X-RateLimit-Remaining", "0", "X-RateLimit-Reset-After", "1.5")));
        Discord discord = new Discord(address);

        assertThat(failure(discord))
                .extracting(Undelivered::fault, Undelivered::pause)
                .containsExactly(Fault.RATE, Duration.ofMillis(250));
        assertThat(discord.send(MESSAGE)).hasMillis(1500);
        assertThat(requests.get(1).address()).isEqualTo("/s3cret?wait=true");
        assertThat(requests.get(1).body()).contains("\"allowed_mentions\":{\"parse\":[]}");
    }

    @Test
    void discordIsTriedAgainAfterAnOutageButNotOnceTheWebhookIsGone() {
        Stream.of(502, 400, 404).forEach(status -> answers.add(new Answer(status, "/s3cret", Map.of())));
        Discord discord = new Discord(address);

        assertThat(Stream.generate(() -> failure(discord).fault()).limit(4))
                .containsExactly(Fault.TARGET, Fault.MESSAGE, Fault.TARGET, Fault.TARGET);
        assertThat(requests).hasSize(3);
    }

    @Test
    void slackGetsPlainTextAndItsPauses() throws Exception {
        answers.add(new Answer(429, "rate_limited", Map.of("Retry-After", "30")));
        Slack slack = new Slack(address);

        assertThat(failure(slack).pause()).hasSeconds(30);
        assertThat(slack.send(MESSAGE)).hasSeconds(1);
        assertThat(requests.get(1).body())
                .contains("\"mrkdwn\":false", "is down")
                .doesNotContain("@all");
    }

    @Test
    void mattermostGetsNoMentionAndAnOutageNamesNoAddress() throws Exception {
        Mattermost mattermost = new Mattermost(address);
        mattermost.send(MESSAGE);
        server.stop(0);

        assertThat(requests.get(0).body()).contains("is down").doesNotContain("@all");
        assertThat(failure(mattermost)).hasMessageStartingWith("Mattermost cannot be reached");
    }

    @Test
    void aProgramCanCheckTheSignature(@TempDir Path folder) throws Exception {
        Path secret = folder.resolve("secret");
        SignedWebhook webhook = new SignedWebhook(address, secret);
        assertThat(failure(webhook)).hasMessageContaining("cannot read");
        Files.writeString(secret, "short");
        assertThat(failure(webhook)).hasMessageContaining("at least 16");
        Files.writeString(secret, "0123456789abcdef\n");

        webhook.send(MESSAGE);

        Request request = requests.get(0);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec("0123456789abcdef".getBytes(UTF_8), "HmacSHA256"));
        byte[] signed = (request.headers().getFirst("Sluice-Timestamp") + "." + request.body()).getBytes(UTF_8);
        assertThat(request.headers().getFirst("Sluice-Signature"))
                .isEqualTo("sha256=" + HexFormat.of().formatHex(mac.doFinal(signed)));
        assertThat(request.body()).contains("\"state\":\"open\"", "\"place\":\"@all\"", "\"user\":\"\"");
    }

    private static Undelivered failure(Channel channel) {
        Undelivered failure = catchThrowableOfType(Undelivered.class, () -> channel.send(MESSAGE));
        assertThat(failure).hasNoCause().hasMessageNotContaining("s3cret");
        return failure;
    }
}
