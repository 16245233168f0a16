package io.sluice.notifier.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.sluice.contracts.Alert;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DiscordTest {
    private final Deque<Integer> statuses = new ConcurrentLinkedDeque<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Discord discord;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI() + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(statuses.pop(), 0);
            exchange.getResponseBody().write("{\"retry_after\": 0.05}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        discord =
                new Discord(URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/s3cret"));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void pingsNobodyAndSendsAgainAfterARateLimit() throws Exception {
        statuses.addAll(List.of(429, 200));

        discord.send("hello");

        assertThat(requests)
                .hasSize(2)
                .allSatisfy(request -> assertThat(request)
                        .startsWith("/s3cret?wait=true ")
                        .contains("\"content\":\"hello\"", "\"allowed_mentions\":{\"parse\":[]}"));
    }

    @Test
    void triesAgainAfterAnOutageButNotOnceTheWebhookIsGone() {
        statuses.addAll(List.of(502, 404));

        for (String status : List.of("502", "404", "404")) {
            assertThatThrownBy(() -> discord.send("hello"))
                    .hasMessageContaining(status)
                    .hasMessageNotContaining("s3cret");
        }
        assertThat(requests).hasSize(2);
    }

    @Test
    void textStaysTextAndFits() {
        assertThat(Discord.message(alert("@everyone\n# [a](https://b) **c**")))
                .isEqualTo("**Title** (my\\_lab)\n\\@everyone \\# \\[a\\](https\\://b) \\*\\*c\\*\\*");
        assertThat(Discord.message(alert("😀".repeat(3000))))
                .hasSizeLessThanOrEqualTo(2000)
                .endsWith("😀…");
    }

    private static Alert alert(String text) {
        return new Alert(
                "id",
                "kind",
                "my_lab",
                Alert.Severity.WARNING,
                Alert.State.OPEN,
                1,
                true,
                new Alert.Words("", "", "Title", text, "", ""),
                Alert.Whose.NOBODY,
                "/");
    }
}
