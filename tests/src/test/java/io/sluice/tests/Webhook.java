package io.sluice.tests;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for Discord on a local port. It refuses what Discord's documented limits refuse, and what could ping. */
final class Webhook implements AutoCloseable {
    /** Stands for the secret part of a webhook's address. */
    static final String TOKEN = "s3cret-t0ken";

    private static final int REQUESTS_A_WINDOW = 5;
    private static final Duration WINDOW = Duration.ofSeconds(2);
    private static final Map<String, Integer> EMBED_LIMITS =
            Map.of("/title", 256, "/description", 4096, "/footer/text", 2048, "/author/name", 256);

    /** A message that was taken, with all its text as one string. */
    record Arrival(Instant at, String text) {}

    record Refusal(Instant at, int status, String cause) {}

    private final List<Arrival> arrivals = new CopyOnWriteArrayList<>();
    private final List<Refusal> refusals = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private Instant windowEnd = Instant.EPOCH;
    private int remaining;

    Webhook() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/api/webhooks/1/" + TOKEN;
    }

    /** The part of a site's file that names it. */
    String yaml() {
        return "notifier: {discord-webhook: \"" + url() + "\"}\n";
    }

    List<String> messages() {
        return arrivals.stream().map(Arrival::text).toList();
    }

    List<Arrival> arrivals() {
        return List.copyOf(arrivals);
    }

    List<Refusal> refusals() {
        return List.copyOf(refusals);
    }

    /** Answers 429 for so long, as if others had used up the limit. */
    synchronized void limitFor(Duration pause) {
        windowEnd = Instant.now().plus(pause);
        remaining = 0;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private synchronized void handle(HttpExchange exchange) throws IOException {
        Instant now = Instant.now();
        JsonNode message = Http.JSON.readTree(exchange.getRequestBody());
        if (!now.isBefore(windowEnd)) {
            windowEnd = now.plus(WINDOW);
            remaining = REQUESTS_A_WINDOW;
        }
        boolean isLimited = remaining == 0;
        remaining = Math.max(0, remaining - 1);
        double resetAfter = (Duration.between(now, windowEnd).toMillis() + 1) / 1000.0;
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", "application/json");
        headers.set("X-RateLimit-Limit", Integer.toString(REQUESTS_A_WINDOW));
        headers.set("X-RateLimit-Remaining", Integer.toString(remaining));
        headers.set("X-RateLimit-Reset-After", Double.toString(resetAfter));
        List<String> faults = new ArrayList<>();
        String text = text(message, faults);
        if (isLimited) {
            headers.set("Retry-After", Long.toString((long) Math.ceil(resetAfter)));
            refusals.add(new Refusal(now, 429, "too many requests"));
            reply(exchange, 429, Map.of("retry_after", resetAfter, "global", false));
        } else if (!faults.isEmpty()) {
            refusals.add(new Refusal(now, 400, String.join("; ", faults)));
            reply(exchange, 400, Map.of("message", faults));
        } else {
            arrivals.add(new Arrival(now, text));
            reply(exchange, 200, Map.of("id", Integer.toString(arrivals.size())));
        }
    }

    private static String text(JsonNode message, List<String> faults) {
        List<String> parts = new ArrayList<>();
        for (JsonNode embed : message.path("embeds")) {
            EMBED_LIMITS.forEach((pointer, most) -> parts.add(limited(embed, pointer, most, faults)));
            for (JsonNode field : embed.path("fields")) {
                parts.add(limited(field, "/name", 256, faults));
                parts.add(limited(field, "/value", 1024, faults));
            }
            if (embed.path("fields").size() > 25) {
                faults.add("over 25 fields");
            }
        }
        if (message.path("embeds").size() > 10 || String.join("", parts).length() > 6000) {
            faults.add("over 10 embeds, or 6000 characters in them");
        }
        parts.add(0, limited(message, "/content", 2000, faults));
        parts.removeIf(String::isBlank);
        if (parts.isEmpty()) {
            faults.add("the message is empty");
        }
        if (!message.path("allowed_mentions").toString().equals("{\"parse\":[]}")) {
            faults.add("allowed_mentions lets it ping");
        }
        return String.join("\n", parts);
    }

    private static String limited(JsonNode holder, String pointer, int most, List<String> faults) {
        String text = holder.at(pointer).asText("");
        if (text.length() > most) {
            faults.add(pointer + " has over " + most + " characters");
        }
        return text;
    }

    private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
        byte[] bytes = Http.JSON.writeValueAsBytes(body);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }
}
