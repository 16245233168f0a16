package io.sluice.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.formats.Findings;
import io.sluice.formats.Intake;
import io.sluice.formats.rest.Fields;
import io.sluice.formats.rest.Json;
import io.sluice.formats.rest.RestReply;
import io.sluice.site.Site;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks through slurmrestd, in the newest version of its API that both sides know. */
final class Slurmrestd implements Source {
    private static final int NEWEST_VERSION = 45;
    private static final int OLDEST_VERSION = 37;
    private static final int FIRST_VERSION_WITH_SHARES = 40;
    private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(10);
    private static final Duration READ_PATIENCE = Duration.ofMinutes(2);
    private static final int MAX_ERROR_BYTES = 1 << 16;
    private static final Pattern ERROR = Pattern.compile("\"error\": *\"([^\"]{1,200})");

    final Tokens tokens;

    private final String cluster;
    private final Site.Slurmrestd settings;
    private volatile int version;

    Slurmrestd(String cluster, Site.Slurmrestd settings) {
        this.cluster = cluster;
        this.settings = settings;
        this.tokens = new Tokens(settings.token());
    }

    @Override
    public void controller(Findings findings) throws IOException {
        for (String listing : List.of("partitions", "jobs", "nodes")) {
            read("slurm", listing, findings);
        }
    }

    @Override
    public void accounts(Findings findings) throws IOException {
        for (String listing : List.of("associations", "qos", new AccountingQueries(version()).accounts())) {
            read("slurmdb", listing, findings);
        }
    }

    @Override
    public void shares(Findings findings) throws IOException {
        if (version() >= FIRST_VERSION_WITH_SHARES) {
            read("slurm", "shares", findings);
        }
    }

    @Override
    public void runs(long from, long to, Findings findings) throws IOException {
        for (String query : new AccountingQueries(version()).runs(cluster, from, to)) {
            read("slurmdb", query, findings);
        }
    }

    @Override
    public Sight sightOfController() {
        try {
            return sightOfAccounting();
        } catch (IOException e) {
            // The controller is followed also while slurmdbd is away.
            return new Sight(Sight.Extent.UNKNOWN, settings.user(), Set.of());
        }
    }

    @Override
    public Sight sightOfAccounting() throws IOException {
        // Only SlurmUser, who need not be a user of slurmdbd, and administrators get its statistics.
        if (settings.user().equals("root") || succeeds(path("slurmdb", "diag"))) {
            return Sight.ALL;
        }
        HttpURLConnection request =
                open(path("slurmdb", "user/" + settings.user() + (version() < 40 ? "" : "?with_coords=true")));
        JsonNode user = request.getResponseCode() == HttpURLConnection.HTTP_OK
                ? tree(request).at("/users/0")
                : Json.MAPPER.missingNode();
        Set<String> coordinated = new HashSet<>(user.path("coordinators").findValuesAsText("name"));
        return Fields.words(user.path("administrator_level")).stream().anyMatch(Sight::isPrivileged)
                ? Sight.ALL
                : new Sight(Sight.Extent.UNKNOWN, settings.user(), coordinated);
    }

    @Override
    public long clock() throws IOException {
        Long time = Fields.number(tree(open(path("slurm", "diag"))).at("/statistics/req_time"));
        if (time == null) {
            throw new IOException("slurmrestd does not tell the controller's time");
        }
        return time;
    }

    /** The N of the API v0.0.N. */
    int version() throws IOException {
        int found = version;
        for (int candidate = NEWEST_VERSION; found == 0 && candidate >= OLDEST_VERSION; candidate--) {
            HttpURLConnection request = open("/slurm/v0.0." + candidate + "/ping");
            if (request.getResponseCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                body(request).close();
                found = candidate;
            }
        }
        if (found == 0) {
            throw new IOException(
                    settings.url() + " serves no Slurm API from v0.0." + OLDEST_VERSION + " to v0.0." + NEWEST_VERSION);
        }
        version = found;
        return found;
    }

    /** The daemon is "slurm" for the controller and "slurmdb" for accounting. */
    private String path(String daemon, String listing) throws IOException {
        return "/" + daemon + "/v0.0." + version() + "/" + listing;
    }

    private void read(String daemon, String listing, Findings findings) throws IOException {
        Intake intake = Intake.live(cluster, findings);
        try (InputStream in = body(open(path(daemon, listing)))) {
            RestReply.read(in, intake);
        }
    }

    private boolean succeeds(String path) throws IOException {
        HttpURLConnection request = open(path);
        return request.getResponseCode() == HttpURLConnection.HTTP_OK
                && tree(request).path("errors").isEmpty();
    }

    private JsonNode tree(HttpURLConnection request) throws IOException {
        try (InputStream in = body(request);
                JsonParser parser = Json.parser(in)) {
            return requireNonNullElse(parser.readValueAsTree(), Json.MAPPER.missingNode());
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
        request.setRequestProperty("X-SLURM-USER-TOKEN", tokens.get());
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
        tokens.refused();
        try (InputStream error = requireNonNullElse(request.getErrorStream(), InputStream.nullInputStream())) {
            Matcher cause = ERROR.matcher(new String(error.readNBytes(MAX_ERROR_BYTES), UTF_8));
            throw new IOException(
                    "slurmrestd answered HTTP " + status + (cause.find() ? " (" + cause.group(1) + ")" : "") + " for "
                            + request.getURL().getPath() + "; check that Slurm is up and that " + tokens.origin()
                            + " gives a token that has not expired");
        }
    }
}
