package io.sluice.notifier.people;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import io.quarkus.oidc.client.OidcClient;
import io.quarkus.oidc.client.Tokens;
import io.sluice.contracts.Role;
import io.sluice.notifier.channels.Endpoint;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import io.sluice.site.MailAddress;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Asks Keycloak for the mail address of the login that is matched to a Slurm user. */
@Singleton
class Directory {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final OidcClient keycloak;
    private final String users;
    private volatile @Nullable Tokens tokens;

    Directory(
            OidcClient keycloak,
            @ConfigProperty(name = "sluice.keycloak.url") String url,
            @ConfigProperty(name = "sluice.keycloak.realm") String realm) {
        this.keycloak = keycloak;
        this.users = url + "/admin/realms/" + realm + "/users";
    }

    /** Empty only if Keycloak says that there is none. Of several logins, that of the user's name comes first. */
    Optional<String> address(String user) throws Undelivered {
        if (user.matches("(?s).*[\\s\"\\\\].*")) {
            return Optional.empty(); // it would be read as another query
        }
        URI query =
                URI.create(users + "?exact=true&q=" + URLEncoder.encode(Role.SLURM_USER + ":\"" + user + "\"", UTF_8));
        Endpoint.Reply reply = new Endpoint("Keycloak", query).get(Map.of("Authorization", "Bearer " + token()));
        if (reply.status() != 200 || !reply.body().isArray()) {
            tokens = null;
            throw new Undelivered(
                    Fault.TARGET,
                    "Keycloak does not list logins: HTTP " + reply.status()
                            + (reply.status() == 403 ? "; its client sluice-service needs the role view-users" : ""));
        }
        return reply.body()
                .valueStream()
                .filter(login -> login.path("enabled").asBoolean())
                .filter(login -> login.path("attributes")
                        .path(Role.SLURM_USER)
                        .path(0)
                        .asText()
                        .equals(user))
                .sorted(comparing(login -> !login.path("username").asText().equals(user)))
                .map(login -> login.path("email").asText(""))
                .filter(MailAddress::isValid)
                .findFirst();
    }

    private String token() throws Undelivered {
        try {
            Tokens known = tokens;
            if (known == null
                    || known.getAccessTokenExpiresAt() == null
                    || Instant.now().plus(PATIENCE).getEpochSecond() > known.getAccessTokenExpiresAt()) {
                known = keycloak.getTokens().await().atMost(PATIENCE);
                tokens = known;
            }
            return known.getAccessToken();
        } catch (RuntimeException e) {
            throw new Undelivered(
                    Fault.TARGET,
                    "Keycloak gives no token to look up addresses: "
                            + e.getClass().getSimpleName());
        }
    }
}
