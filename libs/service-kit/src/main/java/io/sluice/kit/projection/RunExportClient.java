package io.sluice.kit.projection;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.MappingIterator;
import io.quarkus.oidc.client.OidcClient;
import io.sluice.contracts.Codec;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunExport;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.StoredDay;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Reads the usage service's streams of runs and of stored bytes. */
@Singleton
public class RunExportClient {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final OidcClient keycloak;
    private final String address;

    RunExportClient(
            OidcClient keycloak,
            @ConfigProperty(name = "sluice.route.usage") Optional<String> usage,
            @ConfigProperty(name = "quarkus.http.port") int ownPort) {
        this.keycloak = keycloak;
        this.address = usage.orElse("http://127.0.0.1:" + ownPort);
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

    /** Hands over the runs that held nodes between two moments, and some that ended at the first. */
    public void readHeld(long from, long to, Consumer<List<Run>> consumer) {
        read("?from=" + from + "&to=" + to, consumer);
    }

    /** The runs of a job, a whole array, or a task such as 123_4. */
    public List<Run> ofJob(String cluster, String job) {
        List<Run> runs = new ArrayList<>();
        read("?cluster=" + URLEncoder.encode(cluster, UTF_8) + "&job=" + URLEncoder.encode(job, UTF_8), runs::addAll);
        return runs;
    }

    /** Hands over the days on which a file system's owners of one kind were listed, in order. */
    public void readStored(String filesystem, StorageReport.Kind owners, int fromDay, Consumer<StoredDay> consumer) {
        try (InputStream in = open(StoredDay.PATH + "?filesystem=" + URLEncoder.encode(filesystem, UTF_8) + "&kind="
                + owners + "&from=" + fromDay)) {
            Codec.readStream(in, StoredDay.class).forEachRemaining(consumer);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the export of storage: " + e.getMessage(), e);
        }
    }

    private Map<Integer, Long> read(String query, Consumer<List<Run>> consumer) {
        try (InputStream in = open(RunExport.PATH + query)) {
            MappingIterator<RunExport> pieces = Codec.readStream(in, RunExport.class);
            while (pieces.hasNextValue()) {
                RunExport piece = pieces.nextValue();
                consumer.accept(piece.runs());
                if (piece.numbers() != null) {
                    return piece.numbers();
                }
            }
            throw new EOFException("it ended early");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the export of runs: " + e.getMessage(), e);
        }
    }

    private InputStream open(String resource) throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) URI.create(address + resource).toURL().openConnection();
        request.setConnectTimeout((int) PATIENCE.toMillis());
        request.setReadTimeout((int) PATIENCE.toMillis());
        request.setRequestProperty("Accept", MediaType.APPLICATION_OCTET_STREAM);
        request.setRequestProperty(
                "Authorization",
                "Bearer " + keycloak.getTokens().await().atMost(PATIENCE).getAccessToken());
        return request.getInputStream();
    }
}
