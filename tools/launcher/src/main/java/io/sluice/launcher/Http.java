package io.sluice.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Small HTTP requests. HttpURLConnection starts a second sooner than java.net.http, which a command feels. */
public final class Http {
    public static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private static final int CONNECT_MILLIS = 10_000;
    private static final int READ_MILLIS = 300_000;
    /** Reconciling years with slurmdbd takes long. */
    private static final int POST_MILLIS = 7_200_000;

    /** The body is a missing node unless it is JSON. */
    public record Reply(int status, JsonNode body) {
        public boolean isOk() {
            return status / 100 == 2;
        }
    }

    /** What to send. */
    public record Body(String type, InputStream content) {
        public static Body json(Object value) throws IOException {
            return new Body("application/json", new ByteArrayInputStream(JSON.writeValueAsBytes(value)));
        }

        public static Body form(Map<String, String> fields) {
            return new Body(
                    "application/x-www-form-urlencoded",
                    new ByteArrayInputStream(query(fields).getBytes(UTF_8)));
        }
    }

    private Http() {}

    public static Reply send(String method, URI address, @Nullable String token, @Nullable Body body)
            throws IOException {
        return reply(open(method, address, token, body));
    }

    /** Sends the request, and leaves the answer to be read. */
    public static HttpURLConnection open(String method, URI address, @Nullable String token, @Nullable Body body)
            throws IOException {
        return open(method, address, token, body, null);
    }

    /** Likewise, and HTTPS goes through these sockets, if any are given. */
    public static HttpURLConnection open(
            String method, URI address, @Nullable String token, @Nullable Body body, @Nullable SSLSocketFactory trust)
            throws IOException {
        HttpURLConnection request = (HttpURLConnection) address.toURL().openConnection();
        if (trust != null && request instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(trust);
        }
        request.setConnectTimeout(CONNECT_MILLIS);
        request.setReadTimeout(method.equals("POST") && token != null ? POST_MILLIS : READ_MILLIS);
        request.setInstanceFollowRedirects(false);
        request.setRequestMethod(method);
        request.setRequestProperty("Accept", "application/json, application/problem+json");
        if (token != null) {
            request.setRequestProperty("Authorization", "Bearer " + token);
        }
        if (body != null) {
            request.setRequestProperty("Content-Type", body.type());
            request.setDoOutput(true);
            if (!(body.content() instanceof ByteArrayInputStream)) {
                request.setChunkedStreamingMode(1 << 16);
            }
            try (OutputStream out = request.getOutputStream()) {
                body.content().transferTo(out);
            }
        }
        return request;
    }

    public static Reply reply(HttpURLConnection request) throws IOException {
        int status = request.getResponseCode();
        try (InputStream in = status < 400 ? request.getInputStream() : request.getErrorStream()) {
            boolean isJson =
                    in != null && String.valueOf(request.getContentType()).contains("json");
            return new Reply(status, isJson ? JSON.readTree(in) : JSON.missingNode());
        }
    }

    public static boolean isOk(URI address) {
        try {
            return send("GET", address, null, null).isOk();
        } catch (IOException e) {
            return false;
        }
    }

    public static String query(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + encode(field.getValue()))
                .collect(Collectors.joining("&"));
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
