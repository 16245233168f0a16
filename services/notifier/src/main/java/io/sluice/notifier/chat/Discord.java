package io.sluice.notifier.chat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.contracts.Alert;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Discord webhook. Its address is a secret, so no message of this class contains it. */
final class Discord {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int MAX_CONTENT = 2000;
    private static final Pattern MARKUP = Pattern.compile("[\\\\*_~`|<>\\[\\]#@]|:(?=/)");

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build();
    private final URI address;
    private @Nullable String refusal;

    Discord(URI webhook) {
        // Without wait=true, Discord answers before it has saved the message.
        this.address = URI.create(webhook + (webhook.getQuery() == null ? "?" : "&") + "wait=true");
    }

    static String message(Alert alert) {
        String state = alert.state() == Alert.State.RESOLVED
                ? "Resolved: "
                : alert.severity() == Alert.Severity.URGENT ? "Urgent: " : "";
        String message = "**" + state + plain(alert.words().title()) + "** (" + plain(alert.cluster()) + ")"
                + (alert.words().text().isEmpty()
                        ? ""
                        : "\n" + plain(alert.words().text()));
        return message.length() <= MAX_CONTENT
                ? message
                : message.substring(0, message.offsetByCodePoints(MAX_CONTENT, -2)) + "…";
    }

    /** Returns once Discord has the message, having waited out any rate limit. */
    void send(String content) throws IOException, InterruptedException {
        if (refusal != null) {
            throw new IOException(refusal);
        }
        HttpRequest request = HttpRequest.newBuilder(address)
                .timeout(PATIENCE)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(
                        Map.of("content", content, "allowed_mentions", Map.of("parse", List.of())))))
                .build();
        HttpResponse<String> reply = post(request);
        while (reply.statusCode() == 429) {
            pause(JSON.readTree(reply.body().startsWith("{") ? reply.body() : "{}")
                    .path("retry_after")
                    .asDouble(header(reply, "Retry-After", 5)));
            reply = post(request);
        }
        if (Set.of(401, 403, 404).contains(reply.statusCode())) {
            // Discord blocks addresses that keep calling a webhook that is gone.
            refusal = "Discord does not know the webhook (HTTP " + reply.statusCode() + "); set another and restart";
            throw new IOException(refusal);
        }
        if (reply.statusCode() / 100 != 2) {
            throw new IOException("Discord answered HTTP " + reply.statusCode());
        }
        if (header(reply, "X-RateLimit-Remaining", 1) == 0) {
            pause(header(reply, "X-RateLimit-Reset-After", 1));
        }
    }

    private HttpResponse<String> post(HttpRequest request) throws IOException, InterruptedException {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new IOException("cannot reach Discord (" + e.getClass().getSimpleName() + ")", e);
        }
    }

    private static String plain(String text) {
        return MARKUP.matcher(text.replaceAll("\\R", " ")).replaceAll("\\\\$0");
    }

    private static double header(HttpResponse<String> reply, String name, double fallback) {
        return reply.headers()
                .firstValue(name)
                .filter(text -> text.matches("\\d+(\\.\\d+)?"))
                .map(Double::parseDouble)
                .orElse(fallback);
    }

    private static void pause(double seconds) throws InterruptedException {
        Thread.sleep(Math.max(50, (long) Math.ceil(seconds * 1000)));
    }
}
