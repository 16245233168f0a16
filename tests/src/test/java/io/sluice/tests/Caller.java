package io.sluice.tests;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Cookie;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Makes requests with one cookie, and can set the headers that a browser would not let a script set. */
record Caller(Product sluice, String cookie) {
    static final String[] CSRF = {"X-Sluice-Csrf", "1"};

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The lines of a stream so far, but for blank ones. */
    record Events(List<String> lines, CompletableFuture<Void> end) {}

    static Caller of(Product sluice, Page page) {
        Cookie session = sessionCookie(page);
        return new Caller(sluice, session.name + "=" + session.value);
    }

    static Cookie sessionCookie(Page page) {
        return page.context().cookies().stream()
                .filter(cookie -> cookie.name.contains("sluice-session"))
                .findFirst()
                .orElseThrow();
    }

    /** Headers are names and values in turn. */
    HttpResponse<byte[]> get(String path, String... headers) {
        return send(request(path, headers));
    }

    HttpResponse<byte[]> post(String path, String... headers) {
        return post(path, BodyPublishers.noBody(), headers);
    }

    HttpResponse<byte[]> post(String path, BodyPublisher body, String... headers) {
        return send(request(path, headers).POST(body));
    }

    JsonNode json(String resource) throws IOException {
        return Http.JSON.readTree(get("/api/v1/" + resource).body());
    }

    Events events() {
        Stream<String> stream = HTTP.sendAsync(request("/api/v1/events").build(), BodyHandlers.ofLines())
                .join()
                .body();
        List<String> lines = new CopyOnWriteArrayList<>();
        return new Events(
                lines,
                CompletableFuture.runAsync(
                        () -> stream.filter(line -> !line.isEmpty()).forEach(lines::add),
                        reading -> new Thread(reading).start()));
    }

    private HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(sluice.address() + path)).header("Cookie", cookie);
        return headers.length == 0 ? request : request.headers(headers);
    }

    private static HttpResponse<byte[]> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
    }
}
