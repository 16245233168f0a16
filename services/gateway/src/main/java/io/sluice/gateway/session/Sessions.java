package io.sluice.gateway.session;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import io.sluice.contracts.Secrets;
import io.sluice.gateway.session.DashboardClient.Tokens;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A session is a cookie with Keycloak's refresh token, sealed. The access token, which grows with a login's accounts
 * beyond what a cookie holds, is only remembered: any replica gets a new one from the cookie, and parallel requests wait
 * for the same one.
 */
@Singleton
class Sessions {
    record Session(String id, String refreshToken) {}

    private static final String COOKIE = "session";
    private static final int MOST_REMEMBERED = 10_000;

    private final DashboardClient keycloak;
    private final Origin origin;
    private final Seal<Session> seal;
    private final AsyncCache<String, Optional<Tokens>> tokens = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .expireAfter(Expiry.<String, Optional<Tokens>>writing(
                    (id, answer) -> answer.map(Sessions::usableFor).orElse(Duration.ZERO)))
            .buildAsync();

    Sessions(DashboardClient keycloak, Origin origin) {
        this.keycloak = keycloak;
        this.origin = origin;
        this.seal = keycloak.seal(Session.class);
    }

    /** Keycloak may have ended it. */
    Optional<Session> of(HttpServerRequest request) {
        return origin.cookieIn(request, COOKIE).flatMap(seal::open);
    }

    void begin(RoutingContext context, Tokens first) {
        String id = Secrets.generate();
        tokens.put(id, CompletableFuture.completedFuture(Optional.of(first)));
        keep(context, new Session(id, first.refresh()));
    }

    /** Empty without a session that lasts. It renews the cookie along with the token. */
    Future<Optional<String>> accessToken(RoutingContext context) {
        Session session = of(context.request()).orElse(null);
        if (session == null) {
            return Future.succeededFuture(Optional.empty());
        }
        CompletableFuture<Optional<Tokens>> shared = tokens.get(
                session.id(),
                (id, executor) -> keycloak.refresh(session.refreshToken())
                        .toCompletionStage()
                        .toCompletableFuture());
        return Future.fromCompletionStage(shared, context.vertx().getOrCreateContext())
                .map(answer -> {
                    answer.map(Tokens::refresh)
                            .filter(latest -> !latest.equals(session.refreshToken()))
                            .ifPresent(latest -> keep(context, new Session(session.id(), latest)));
                    return answer.map(Tokens::access);
                });
    }

    /** The browser loses its cookie also if Keycloak cannot be told. */
    Future<Void> end(RoutingContext context) {
        // Vert.x keeps the cookies of a request and its response in one jar, so this one is read first.
        Optional<Session> ending = of(context.request());
        context.response().addCookie(origin.cookie(COOKIE, "").setMaxAge(0));
        return ending.map(session -> keycloak.endSession(session.refreshToken())
                        .onComplete(ended -> tokens.synchronous().invalidate(session.id())))
                .orElseGet(Future::succeededFuture);
    }

    private void keep(RoutingContext context, Session session) {
        context.response().addCookie(origin.cookie(COOKIE, seal.close(session)));
    }

    /** The rest of its life is for the requests under way, such as those that a report makes. */
    private static Duration usableFor(Tokens tokens) {
        return tokens.accessLife().dividedBy(2);
    }
}
