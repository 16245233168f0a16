package io.sluice.reports.compose;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.sluice.kit.api.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/** Asks the gateway, with a bearer token. */
public record HttpApi(URI gateway, String token) implements Api {
    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private static final Duration PATIENCE = Duration.ofMinutes(4);

    @Override
    public JsonNode get(String resource, Map<String, String> parameters) {
        String query = parameters.entrySet().stream()
                .map(one -> one.getKey() + "=" + encode(one.getValue()))
                .collect(Collectors.joining("&"));
        try {
            HttpURLConnection request = (HttpURLConnection) URI.create(gateway + "/api/v1/" + resource + "?" + query)
                    .toURL()
                    .openConnection();
            request.setConnectTimeout((int) PATIENCE.toMillis());
            request.setReadTimeout((int) PATIENCE.toMillis());
            request.setRequestProperty("Accept", "application/json, application/problem+json");
            request.setRequestProperty("Authorization", "Bearer " + token);
            int status = request.getResponseCode();
            try (InputStream in = status < 400 ? request.getInputStream() : request.getErrorStream()) {
                JsonNode body =
                        in != null && String.valueOf(request.getContentType()).contains("json")
                                ? JSON.readTree(in)
                                : JSON.missingNode();
                if (status != HttpURLConnection.HTTP_OK) {
                    throw new Problem(
                            status, body.path("detail").asText("GET " + resource + " answered HTTP " + status));
                }
                return body;
            }
        } catch (IOException e) {
            throw Problem.unavailable("GET " + resource + " failed: " + e.getMessage());
        }
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
