package io.sluice.gateway.session;

import io.sluice.kit.api.Problem;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.UriBuilder;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.Config;

/**
 * The dashboard's side of OpenID Connect. Keycloak's refusal of a code or token is an empty answer; anything else that
 * goes wrong is a failure with a {@link Problem}, so that an outage logs nobody out.
 */
@Singleton
class DashboardClient {
    record Tokens(String access, Duration accessLife, String refresh) {}

    private static final String ID = "sluice-dashboard";
    private static final String ENDPOINTS = "/protocol/openid-connect/";
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final WebClient http;
    private final String realm;
    private final String realmForBrowsers;
    private final String secret;

    DashboardClient(Config config, Vertx vertx) {
        this.http = WebClient.create(vertx);
        this.realm = config.getValue("sluice.realm.url", String.class);
        this.realmForBrowsers = config.getValue("sluice.realm.issuer", String.class);
        this.secret = config.getValue("sluice.dashboard.secret", String.class);
    }

    /** Every replica has the same. */
    <T> Seal<T> seal(Class<T> type) {
        return new Seal<>(type, secret);
    }

    String loginPage(String callback, String state, String verifier) {
        return UriBuilder.fromUri(realmForBrowsers + ENDPOINTS + "auth")
                .queryParam("client_id", ID)
                .queryParam("response_type", "code")
                .queryParam("scope", "openid")
                .queryParam("redirect_uri", callback)
                .queryParam("state", state)
                .queryParam("code_challenge_method", "S256")
                .queryParam(
                        "code_challenge",
                        Base64.getUrlEncoder().withoutPadding().encodeToString(Seal.sha256(verifier)))
                .build()
                .toString();
    }

    Future<Optional<Tokens>> redeem(String code, String callback, String verifier) {
        return tokens(Map.of(
                "grant_type", "authorization_code", "code", code, "redirect_uri", callback, "code_verifier", verifier));
    }

    Future<Optional<Tokens>> refresh(String refreshToken) {
        return tokens(Map.of("grant_type", "refresh_token", "refresh_token", refreshToken));
    }

    /** Succeeds also if the session had ended before. */
    Future<Void> endSession(String refreshToken) {
        return post("logout", Map.of("refresh_token", refreshToken)).mapEmpty();
    }

    private Future<Optional<Tokens>> tokens(Map<String, String> form) {
        return post("token", form)
                .map(accepted -> accepted.map(reply -> {
                    JsonObject body = reply.bodyAsJsonObject();
                    return new Tokens(
                            body.getString("access_token"),
                            Duration.ofSeconds(body.getLong("expires_in")),
                            body.getString("refresh_token"));
                }));
    }

    private Future<Optional<HttpResponse<Buffer>>> post(String endpoint, Map<String, String> form) {
        return http.postAbs(realm + ENDPOINTS + endpoint)
                .basicAuthentication(ID, secret)
                .timeout(PATIENCE.toMillis())
                .sendForm(MultiMap.caseInsensitiveMultiMap().addAll(form))
                .recover(failure -> Future.failedFuture(Problem.unavailable("Keycloak does not answer")))
                .map(reply -> switch (reply.statusCode()) {
                    case 200, 204 -> Optional.of(reply);
                    case 400 -> Optional.empty();
                    default ->
                        throw Problem.unavailable("Keycloak answers the dashboard with HTTP " + reply.statusCode());
                });
    }
}
