package io.sluice.agent;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.contracts.Certificates;
import io.sluice.contracts.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Posts to Sluice. The connection is kept, as a handshake for each sample would be most of the server's work. */
final class Gateway {
    static final ObjectMapper JSON = new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    private static final int CONNECT_MILLIS = 5_000;
    private static final int READ_MILLIS = 30_000;

    /** Sluice will never take this body. */
    static final class Refusal extends IOException {
        Refusal(String cause) {
            super(cause);
        }
    }

    private final Settings settings;
    private final @Nullable SSLSocketFactory trust;

    Gateway(Settings settings) throws IOException {
        this.settings = settings;
        this.trust = settings.certificate() == null ? null : Certificates.trusting(settings.certificate());
    }

    Samples.Receipt post(Samples.Batch batch) throws IOException {
        return JSON.readValue(post("samples", JSON.writeValueAsBytes(batch)), Samples.Receipt.class);
    }

    byte[] post(String resource, byte[] body) throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                settings.url().resolve("/api/v1/ingest/" + resource).toURL().openConnection(Proxy.NO_PROXY);
        if (trust != null && request instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(trust);
        }
        request.setConnectTimeout(CONNECT_MILLIS);
        request.setReadTimeout(READ_MILLIS);
        request.setInstanceFollowRedirects(false);
        request.setRequestProperty("Authorization", "Bearer " + settings.credential());
        request.setRequestProperty("Accept", "application/json, application/problem+json");
        request.setRequestProperty("Content-Type", "application/octet-stream");
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
            out.write(body);
        }
        int status = request.getResponseCode();
        try (InputStream in = status < 400 ? request.getInputStream() : request.getErrorStream()) {
            byte[] reply = in == null ? new byte[0] : in.readNBytes(1 << 16);
            if (status / 100 == 2) {
                return reply;
            }
            boolean isOurs = String.valueOf(request.getContentType()).contains("problem+json");
            String cause = "Sluice answered HTTP " + status
                    + (isOurs ? ": " + JSON.readTree(reply).path("detail").asText() : "");
            throw isOurs && (status == 400 || status == 413) ? new Refusal(cause) : new IOException(cause);
        }
    }
}
