package io.sluice.reports.metrics;

import io.prometheus.client.exporter.common.TextFormat;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Role;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.reports.compose.HttpApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;

@Path("/api/v1/metrics")
@RolesAllowed({Role.ADMIN, Role.FINANCE, Role.PI, Role.USER})
public class MetricsResource {
    /** Each holds a thread while it asks the API, which in one JVM needs threads of the same pool. */
    private static final int AT_ONCE = 8;

    /** Enough for a pair of servers, and too few for one login to keep the others out. */
    private static final int EACH_LOGIN = 2;

    private final List<String> scraping = new ArrayList<>();
    private final URI gateway;
    private final JsonWebToken token;
    private final Scopes scopes;
    private final Clusters clusters;

    MetricsResource(
            @ConfigProperty(name = "sluice.gateway.url") URI gateway,
            JsonWebToken token,
            Scopes scopes,
            Clusters clusters) {
        this.gateway = gateway;
        this.token = token;
        this.scopes = scopes;
        this.clusters = clusters;
    }

    @GET
    @Operation(summary = "The clusters' figures for Prometheus, as far as the caller sees them")
    @APIResponse(responseCode = "200", description = "Gauges", content = @Content(mediaType = "text/plain"))
    public Response clusterMetrics() throws IOException {
        boolean seesAllStorage = scopes.forCharges().names().isEmpty();
        String login = scopes.login();
        enter(login);
        try {
            Instant now = Instant.now();
            Gauges gauges = new Gauges();
            Scrape scrape = new Scrape(new HttpApi(gateway, token.getRawToken()), now, gauges);
            scrape.clusters();
            if (seesAllStorage) {
                scrape.storage();
            }
            addFreshness(gauges, now);
            return Response.ok(gauges.text(), TextFormat.CONTENT_TYPE_004).build();
        } finally {
            leave(login);
        }
    }

    private synchronized void enter(String login) {
        if (scraping.size() == AT_ONCE || Collections.frequency(scraping, login) == EACH_LOGIN) {
            throw Problem.unavailable("the limit is " + AT_ONCE + " scrapes at once, and " + EACH_LOGIN
                    + " of one login; try again soon");
        }
        scraping.add(login);
    }

    private synchronized void leave(String login) {
        scraping.remove(login);
    }

    /** The API tells the last poll only to admins, beside why a source fails. Whoever reads figures needs their age. */
    private void addFreshness(Gauges gauges, Instant now) {
        for (String cluster : clusters.names()) {
            gauges.add(Metric.DATA_STALE, clusters.isStale(cluster) ? 1 : 0, cluster);
            clusters.fact(cluster, ClusterFact.Poll.class)
                    .ifPresent(poll -> gauges.raiseTo(
                            Metric.DATA_AGE_SECONDS, (double) (now.getEpochSecond() - poll.at()), cluster));
        }
    }
}
