package io.sluice.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.client.Server;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.launcher.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls /api/v1. */
public final class Api {
    /** Gives a fresh token. */
    public interface Tokens {
        String get() throws IOException;
    }

    private static final Duration TOKEN_REUSE = Duration.ofMinutes(1);

    private final Server server;
    private final Tokens tokens;
    private String token = "";
    private Instant renewAt = Instant.MIN;

    Api(Server server, Tokens tokens) {
        this.server = server;
        this.tokens = tokens;
    }

    public static Api asOperator(Running running, DataFolder data) {
        return new Api(new Server(running.api(), null), () -> running.realm().operatorToken(data));
    }

    public URI address() {
        return server.address();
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
        return server.open(method, server.resource(path + "?" + Http.query(parameters)), token, body);
    }
}
