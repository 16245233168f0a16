package io.sluice.reports.compose;

import io.quarkus.oidc.client.OidcClient;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.reports.document.Document;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.jwt.JsonWebToken;

/** Composes documents from the public API, as the caller of the current request sees it or, for a schedule, as a service does. */
@Singleton
public class Documents {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final URI gateway;
    private final OidcClient keycloak;
    private final JsonWebToken token;
    private final Scopes scopes;
    private final Clusters clusters;
    private final ZoneId zone;

    Documents(
            @ConfigProperty(name = "sluice.gateway.url") URI gateway,
            OidcClient keycloak,
            JsonWebToken token,
            Scopes scopes,
            Clusters clusters,
            Site site) {
        this.gateway = gateway;
        this.keycloak = keycloak;
        this.token = token;
        this.scopes = scopes;
        this.clusters = clusters;
        this.zone = site.timezone();
    }

    public Document invoice(String id) {
        return Invoice.of(asCaller(), id);
    }

    public Document forCaller(Kind kind, Subject subject) {
        Scope charges = scopes.forCharges();
        return compose(
                kind,
                subject,
                asCaller(),
                Sight.of(scopes::forRuns, subject, clusters),
                Sight.of(() -> charges, subject, clusters));
    }

    public Document forSchedule(Kind kind, Subject subject) {
        String own = keycloak.getTokens().await().atMost(PATIENCE).getAccessToken();
        return compose(kind, subject, new HttpApi(gateway, own), Sight.WHOLE, Sight.WHOLE);
    }

    /** For a caller who sees everything. */
    public void check(Kind kind, Subject subject) {
        kind.check(subject);
        requireKnown(asCaller(), subject);
    }

    private Document compose(Kind kind, Subject subject, Api api, Sight runs, Sight charges) {
        kind.check(subject);
        if (charges == Sight.WHOLE) {
            requireKnown(api, subject);
        }
        ZonedDateTime now = ZonedDateTime.now(zone);
        return switch (kind) {
            case USAGE -> UsageReport.of(api, subject, runs, charges, now);
            case FACILITY -> FacilityReport.of(api, subject, now);
            case STATEMENT -> Statement.of(api, subject, now);
        };
    }

    /** A misspelt name would give a report in which nothing was used. */
    private void requireKnown(Api api, Subject subject) {
        boolean isInTree = clusters.names().stream()
                .anyMatch(cluster ->
                        clusters.tree(cluster).parent(subject.account()).isPresent());
        requireKnown(api, "account", isInTree ? "" : subject.account());
        requireKnown(api, "cluster", clusters.names().contains(subject.cluster()) ? "" : subject.cluster());
    }

    private static void requireKnown(Api api, String kind, String name) {
        if (!name.isEmpty()
                && api.get("charges", Map.of(kind, name)).path("rows").isEmpty()) {
            throw Problem.notFound("no " + kind + " '" + name + "' is known");
        }
    }

    private Api asCaller() {
        return new HttpApi(gateway, token.getRawToken());
    }
}
