package io.sluice.gateway.session;

import io.sluice.contracts.Secrets;
import io.sluice.kit.api.Problem;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;

/**
 * Sends a browser through Keycloak and back to the page that it asked for. All that the way back needs travels sealed
 * in {@code state}, so several tabs can log in at once, on any replica.
 */
@Singleton
public class CodeFlow {
    /**
     * A login that is under way.
     *
     * @param browser the value of a cookie, so that nobody can have another's browser finish their login
     * @param verifier of PKCE
     * @param target a path and query
     */
    record Attempt(String browser, String verifier, String target) {}

    public static final String CALLBACK = "/auth/callback";

    private static final String COOKIE = "login";

    /** With a longer one, the state would not fit into the first line of a request. */
    private static final int LONGEST_TARGET = 2000;

    private final DashboardClient keycloak;
    private final Sessions sessions;
    private final Origin origin;
    private final Seal<Attempt> seal;

    CodeFlow(DashboardClient keycloak, Sessions sessions, Origin origin) {
        this.keycloak = keycloak;
        this.sessions = sessions;
        this.origin = origin;
        this.seal = keycloak.seal(Attempt.class);
    }

    void install(@Observes Router router) {
        router.get(CALLBACK).handler(this::finish);
    }

    /** Calls the next handler only for a browser with a session. */
    public void requireLogin(RoutingContext context) {
        if (!origin.isHostOf(context.request())) {
            // A cookie for another name of this host would not come back with the code.
            context.redirect(origin.address() + target(context));
            return;
        }
        sessions.accessToken(context)
                .onFailure(failure -> Refusals.page(context, failure))
                .onSuccess(token -> token.ifPresentOrElse(valid -> context.next(), () -> begin(context)));
    }

    private void begin(RoutingContext context) {
        Attempt attempt = new Attempt(
                origin.cookieIn(context.request(), COOKIE)
                        .filter(known -> known.matches("[0-9a-f]{32}"))
                        .orElseGet(Secrets::generate),
                Secrets.generate() + Secrets.generate(),
                target(context));
        context.response().addCookie(origin.cookie(COOKIE, attempt.browser()));
        context.redirect(keycloak.loginPage(origin.address() + CALLBACK, seal.close(attempt), attempt.verifier()));
    }

    private void finish(RoutingContext context) {
        HttpServerRequest request = context.request();
        Attempt attempt = seal.open(request.getParam("state", ""))
                .filter(begun -> origin.cookieIn(request, COOKIE).equals(Optional.of(begun.browser())))
                .orElse(null);
        if (attempt == null) {
            Refusals.page(context, Problem.badRequest("This login began in another browser, or cookies are blocked"));
            return;
        }
        Optional.ofNullable(request.getParam("code"))
                .map(code -> keycloak.redeem(code, origin.address() + CALLBACK, attempt.verifier()))
                .orElseGet(() -> Future.succeededFuture(Optional.empty()))
                .onFailure(failure -> Refusals.page(context, failure))
                .onSuccess(tokens -> {
                    tokens.ifPresent(first -> sessions.begin(context, first));
                    // Keycloak sends no code to a tab whose form has expired while another tab logged in.
                    if (tokens.isPresent() || sessions.of(request).isPresent()) {
                        context.redirect(origin.address() + attempt.target());
                    } else {
                        Refusals.page(context, Problem.badRequest("The login has expired, or Keycloak refused it"));
                    }
                });
    }

    /** It begins with a slash, so behind an origin it cannot name another host. */
    private static String target(RoutingContext context) {
        String query = context.request().query();
        String target = context.normalizedPath() + (query == null ? "" : "?" + query);
        return target.length() <= LONGEST_TARGET ? target : "/";
    }
}
