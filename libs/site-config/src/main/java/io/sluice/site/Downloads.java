package io.sluice.site;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Gets a web address, whole or not at all. Unlike HttpURLConnection, this client fails on a reply that is shorter than it said. */
public final class Downloads {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .proxy(ProxySelector.getDefault())
            .build();

    private Downloads() {}

    /** A failure never tells the address, which can be a secret. */
    public static byte[] get(URI address, Duration patience, int mostBytes) throws IOException {
        try {
            HttpResponse<InputStream> reply = CLIENT.send(
                    HttpRequest.newBuilder(address).timeout(patience).build(),
                    HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = reply.body()) {
                CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS)
                        .execute(() -> close(body));
                if (reply.statusCode() != HttpURLConnection.HTTP_OK) {
                    throw new IOException("its server answered HTTP " + reply.statusCode());
                }
                byte[] bytes = body.readNBytes(mostBytes + 1);
                if (bytes.length > mostBytes) {
                    throw new IOException("it is over the limit of " + (mostBytes >> 20) + " MiB");
                }
                return bytes;
            }
        } catch (IOException e) {
            throw e.getMessage() == null ? new IOException("its server does not answer", e) : e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    private static void close(InputStream body) {
        try {
            body.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
