package io.sluice.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.launcher.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls /api/v1. */
public final class Api {
    /** Gives a fresh token. */
    interface Tokens {
        String get() throws IOException;
    }

    private static final Duration TOKEN_REUSE = Duration.ofMinutes(1);

    private final URI address;
    private final Tokens tokens;
    private String token = "";
    private Instant renewAt = Instant.MIN;

    Api(URI address, Tokens tokens) {
        this.address = address;
        this.tokens = tokens;
    }

    public static Api asOperator(Running running, DataFolder data) {
        return new Api(running.api(), () -> running.realm().operatorToken(data));
    }

    public URI address() {
        return address;
    }

    public JsonNode get(String path, Map<String, String> parameters) throws IOException {
        return call("GET", path, parameters, null);
    }

    /** Throws {@link Failure} with the server's explanation if the request is refused. */
    public JsonNode call(String method, String path, Map<String, String> parameters, Http.@Nullable Body body)
            throws IOException {
        return accepted(send(method, path, parameters, body));
    }

    /** The body of a reply, or a {@link Failure} with the server's explanation. */
    public static JsonNode accepted(Http.Reply reply) {
        if (!reply.isOk()) {
            throw new Failure(reply.body().path("detail").asText("the API answered HTTP " + reply.status()));
        }
        return reply.body();
    }

    public Http.Reply send(String method, String path, Map<String, String> parameters, Http.@Nullable Body body)
            throws IOException {
        return Http.reply(open(method, path, parameters, body));
    }

    /** The body of a GET as it comes, or a {@link Failure} with the server's explanation. */
    public InputStream stream(String path, Map<String, String> parameters) throws IOException {
        HttpURLConnection request = open("GET", path, parameters, null);
        if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
            accepted(Http.reply(request));
        }
        return request.getInputStream();
    }

    private HttpURLConnection open(String method, String path, Map<String, String> parameters, Http.@Nullable Body body)
            throws IOException {
        if (Instant.now().isAfter(renewAt)) {
            token = tokens.get();
            renewAt = Instant.now().plus(TOKEN_REUSE);
        }
        try {
            HttpURLConnection request = Http.open(
                    method, URI.create(address + "/api/v1/" + path + "?" + Http.query(parameters)), token, body);
            request.getResponseCode();
            return request;
        } catch (ConnectException e) {
            throw new Failure("the API does not answer at " + address + "; see 'sluice status'", e);
        }
    }
}
