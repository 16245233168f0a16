package io.sluice.gateway.users;

import io.quarkus.security.Authenticated;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Currency;
import java.util.List;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/me")
@Authenticated
@Singleton
public class MeResource {
    /**
     * What a page needs to know before it asks for anything else.
     *
     * @param accounts those granted, and those coordinated in Slurm
     * @param unmatched why the login sees no runs, if it sees none
     * @param clusters none for a login with no role
     */
    public record Me(
            String login,
            List<String> roles,
            @Nullable String slurmUser,
            List<String> accounts,
            @Nullable String unmatched,
            List<String> clusters,
            String timezone,
            @Nullable String currency,
            boolean simulated,
            String accountPage) {}

    private final Scopes scopes;
    private final Clusters clusters;
    private final Tariffs tariffs;
    private final Site site;
    private final String accountPage;

    MeResource(Scopes scopes, Clusters clusters, Tariffs tariffs, Site site, Config config) {
        this.scopes = scopes;
        this.clusters = clusters;
        this.tariffs = tariffs;
        this.site = site;
        this.accountPage = config.getValue("sluice.realm.issuer", String.class) + "/account";
    }

    @GET
    @Operation(summary = "Who the caller is, and the site's clusters, time zone and currency")
    public Me me() {
        Currency currency = tariffs.prices().currency();
        List<String> roles = scopes.roles();
        return new Me(
                scopes.login(),
                roles,
                scopes.slurmUser().orElse(null),
                scopes.ownAccounts(),
                whyUnmatched(),
                roles.isEmpty() ? List.of() : clusters.names(),
                site.timezone().getId(),
                currency == null ? null : currency.getCurrencyCode(),
                site.simulated(),
                accountPage);
    }

    private @Nullable String whyUnmatched() {
        try {
            scopes.forRuns();
            return null;
        } catch (Problem refusal) {
            return refusal.getMessage();
        }
    }
}
