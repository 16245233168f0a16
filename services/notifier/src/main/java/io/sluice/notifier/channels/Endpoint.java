package io.sluice.notifier.channels;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An address that takes or gives JSON. It can be a secret, so failures tell only their kind. */
public final class Endpoint {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration USUAL_PAUSE = Duration.ofSeconds(5);
    private static final double MIN_PAUSE_SECONDS = 0.1;
    private static final double MAX_PAUSE_SECONDS = 86_400;
    private static final int MAX_REPLY_BYTES = 1 << 20;
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build();

    /** The body is a missing node unless it is JSON. */
    public record Reply(String from, int status, HttpHeaders headers, JsonNode body) {
        /** Throws unless it tells of success. */
        public Reply accepted() throws Undelivered {
            if (status / 100 == 2) {
                return this;
            }
            Optional<Duration> asked =
                    seconds(body.path("retry_after").asText()).or(() -> pause("Retry-After"));
            String cause = from + " answered HTTP " + status;
            throw switch (status) {
                case 429 -> new Undelivered(Fault.RATE, cause, asked.orElse(USUAL_PAUSE));
                case 400, 413, 422 -> new Undelivered(Fault.MESSAGE, cause);
                default -> new Undelivered(Fault.TARGET, cause, asked.orElse(Duration.ZERO));
            };
        }

        /** From a header that gives seconds or a date. */
        Optional<Duration> pause(String header) {
            return headers.firstValue(header).flatMap(text -> seconds(text).or(() -> until(text)));
        }
    }

    private final String name;
    private final URI address;

    public Endpoint(String name, URI address) {
        this.name = name;
        this.address = address;
    }

    static byte[] json(Object value) {
        try {
            return JSON.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public Reply get(Map<String, String> headers) throws Undelivered {
        return exchange(HttpRequest.newBuilder(address), headers);
    }

    Reply post(byte[] json, Map<String, String> headers) throws Undelivered {
        return exchange(
                HttpRequest.newBuilder(address)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(json)),
                headers);
    }

    private Reply exchange(HttpRequest.Builder request, Map<String, String> headers) throws Undelivered {
        headers.forEach(request::header);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        // A request's own timeout would not cover a reply that stalls in its body.
        CompletableFuture<HttpResponse<Void>> answer = HTTP.sendAsync(
                request.header("User-Agent", "Sluice").build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(piece ->
                        piece.filter(_ -> body.size() < MAX_REPLY_BYTES).ifPresent(body::writeBytes)));
        try {
            HttpResponse<Void> response = answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            return new Reply(name, response.statusCode(), response.headers(), parse(body.toByteArray()));
        } catch (ExecutionException e) {
            throw new Undelivered(
                    Fault.TARGET,
                    name + " cannot be reached: "
                            + requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
        } catch (TimeoutException e) {
            throw new Undelivered(Fault.TARGET, name + " did not answer within " + PATIENCE.toSeconds() + " seconds");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Undelivered(Fault.TARGET, "the notifier is stopping");
        } finally {
            answer.cancel(true);
        }
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException e) {
            return JSON.missingNode();
        }
    }

    private static Optional<Duration> seconds(String text) {
        return text.matches("\\d{1,12}(\\.\\d+)?") ? Optional.of(bounded(Double.parseDouble(text))) : Optional.empty();
    }

    private static Optional<Duration> until(String date) {
        try {
            long end = ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toEpochSecond();
            return Optional.of(bounded((double) (end - Instant.now().getEpochSecond())));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Duration bounded(double seconds) {
        return Duration.ofMillis((long) Math.ceil(1000 * Math.clamp(seconds, MIN_PAUSE_SECONDS, MAX_PAUSE_SECONDS)));
    }
}
