package io.sluice.kit.projection;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.MappingIterator;
import io.quarkus.oidc.client.OidcClient;
import io.sluice.contracts.Codec;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunExport;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Reads the usage service's stream of all runs. */
@Singleton
public class RunExportClient {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final OidcClient keycloak;
    private final URI address;

    RunExportClient(
            OidcClient keycloak,
            @ConfigProperty(name = "sluice.route.usage") Optional<String> usage,
            @ConfigProperty(name = "quarkus.http.port") int ownPort) {
        this.keycloak = keycloak;
        this.address = URI.create(usage.orElse("http://127.0.0.1:" + ownPort) + RunExport.PATH);
    }

    /** Hands over the runs piece by piece, and returns the record numbers that they include, by partition. */
    public Map<Integer, Long> read(Consumer<List<Run>> consumer) {
        return read("", consumer);
    }

    /** Hands over one cluster's runs that ended from one moment to before another, and those that have not ended, in the order of their starts. */
    public void read(String cluster, long from, long to, Consumer<Run> consumer) {
        read(
                "?cluster=" + URLEncoder.encode(cluster, UTF_8) + "&from=" + from + "&to=" + to,
                runs -> runs.forEach(consumer));
    }

    private Map<Integer, Long> read(String query, Consumer<List<Run>> consumer) {
        try {
            HttpURLConnection request =
                    (HttpURLConnection) URI.create(address + query).toURL().openConnection();
            request.setConnectTimeout((int) PATIENCE.toMillis());
            request.setReadTimeout((int) PATIENCE.toMillis());
            request.setRequestProperty("Accept", MediaType.APPLICATION_OCTET_STREAM);
            request.setRequestProperty(
                    "Authorization",
                    "Bearer " + keycloak.getTokens().await().atMost(PATIENCE).getAccessToken());
            try (InputStream in = request.getInputStream()) {
                MappingIterator<RunExport> pieces = Codec.readStream(in, RunExport.class);
                while (pieces.hasNextValue()) {
                    RunExport piece = pieces.nextValue();
                    consumer.accept(piece.runs());
                    if (piece.numbers() != null) {
                        return piece.numbers();
                    }
                }
                throw new EOFException("it ended early");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the export of runs: " + e.getMessage(), e);
        }
    }
}
