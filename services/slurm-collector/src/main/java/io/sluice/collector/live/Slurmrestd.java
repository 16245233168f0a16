package io.sluice.collector.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.formats.Findings;
import io.sluice.formats.rest.RestReply;
import io.sluice.site.Site;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from one slurmrestd, with a JWT that is read from its file for each request, so that it can be renewed. */
final class Slurmrestd {
    private static final int NEWEST_VERSION = 45;
    private static final int OLDEST_VERSION = 38;
    private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(10);
    private static final Duration READ_PATIENCE = Duration.ofMinutes(2);
    private static final int MAX_ERROR_BYTES = 1 << 16;

    private final String cluster;
    private final Site.Slurmrestd settings;
    private volatile int version;

    Slurmrestd(String cluster, Site.Slurmrestd settings) {
        this.cluster = cluster;
        this.settings = settings;
    }

    /** The N of the newest API v0.0.N that both sides know. */
    int version() throws IOException {
        for (int candidate = NEWEST_VERSION; version == 0 && candidate >= OLDEST_VERSION; candidate--) {
            HttpURLConnection request = open("/slurm/v0.0." + candidate + "/ping");
            if (request.getResponseCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                body(request).close();
                version = candidate;
            }
        }
        if (version == 0) {
            throw new IOException(
                    settings.url() + " serves no Slurm API from v0.0." + OLDEST_VERSION + " to v0.0." + NEWEST_VERSION);
        }
        return version;
    }

    /**
     * Reads one listing.
     *
     * @param daemon "slurm" for the controller, "slurmdb" for accounting
     */
    void read(String daemon, String listing, Findings findings) throws IOException {
        long now = Instant.now().getEpochSecond();
        try (InputStream in = body(open("/" + daemon + "/v0.0." + version() + "/" + listing))) {
            RestReply.read(in, cluster, now, findings);
        }
    }

    private HttpURLConnection open(String path) throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) URI.create(settings.url() + path).toURL().openConnection();
        request.setConnectTimeout((int) CONNECT_PATIENCE.toMillis());
        request.setReadTimeout((int) READ_PATIENCE.toMillis());
        request.setInstanceFollowRedirects(false);
        request.setRequestProperty("Accept", "application/json");
        request.setRequestProperty("Connection", "close");
        request.setRequestProperty("X-SLURM-USER-NAME", settings.user());
        request.setRequestProperty("X-SLURM-USER-TOKEN", token());
        try {
            request.getResponseCode();
        } catch (IOException e) {
            throw new IOException("cannot reach slurmrestd at " + settings.url() + ": " + e.getMessage(), e);
        }
        return request;
    }

    private InputStream body(HttpURLConnection request) throws IOException {
        int status = request.getResponseCode();
        if (status == HttpURLConnection.HTTP_OK) {
            return request.getInputStream();
        }
        if (status == HttpURLConnection.HTTP_NOT_FOUND) {
            version = 0; // Slurm may have been upgraded
        }
        try (InputStream error = requireNonNullElse(request.getErrorStream(), InputStream.nullInputStream())) {
            Matcher cause = Pattern.compile("\"error\": *\"([^\"]{1,200})")
                    .matcher(new String(error.readNBytes(MAX_ERROR_BYTES), UTF_8));
            throw new IOException(
                    "slurmrestd answered HTTP " + status + (cause.find() ? " (" + cause.group(1) + ")" : "")
                            + " for " + request.getURL().getPath() + "; check that Slurm is up and that the token in "
                            + settings.tokenFile() + " has not expired");
        }
    }

    /** The file may hold what 'scontrol token' prints, or the token alone. */
    private String token() throws IOException {
        String token;
        try {
            token = Files.readString(settings.tokenFile()).strip().replaceFirst("^SLURM_JWT=", "");
        } catch (IOException e) {
            throw new IOException("cannot read the token file " + settings.tokenFile(), e);
        }
        if (!token.matches("[\\w.=+/-]+")) {
            throw new IOException(settings.tokenFile() + " does not hold a token as 'scontrol token' prints it");
        }
        return token;
    }
}
