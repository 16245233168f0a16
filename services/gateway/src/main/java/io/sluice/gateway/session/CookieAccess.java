package io.sluice.gateway.session;

import io.sluice.kit.api.Problem;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Turns a session's cookie into a bearer token before the API sees the request, so that no service knows of cookies. */
@Singleton
class CookieAccess {
    /** Quarkus looks for a token at -200. */
    private static final int BEFORE_AUTHENTICATION = -1000;

    private static final String CSRF = "X-Sluice-Csrf";

    private final Sessions sessions;
    private final Origin own;

    CookieAccess(Sessions sessions, Origin own) {
        this.sessions = sessions;
        this.own = own;
    }

    void install(@Observes Router router) {
        router.route("/api/v1/*").order(BEFORE_AUTHENTICATION).handler(this::exchange);
        router.post("/logout").handler(this::logOut);
    }

    private void exchange(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (request.headers().contains(HttpHeaders.AUTHORIZATION)
                || sessions.of(request).isEmpty()) {
            passOn(context);
        } else if (!isRead(request) && !isFromDashboard(request)) {
            refuseAsForeign(context);
        } else {
            sessions.accessToken(context)
                    .onFailure(failure -> Refusals.json(context, failure))
                    .onSuccess(token -> {
                        token.ifPresent(valid -> request.headers().set(HttpHeaders.AUTHORIZATION, "Bearer " + valid));
                        passOn(context);
                    });
        }
    }

    private void logOut(RoutingContext context) {
        if (isFromDashboard(context.request())) {
            sessions.end(context)
                    .onFailure(failure -> Refusals.json(context, failure))
                    .onSuccess(ended -> context.response().setStatusCode(204).end());
        } else {
            refuseAsForeign(context);
        }
    }

    /** SameSite is not enough: a page on another port of this host, or on a sibling host, is of the same site. */
    private boolean isFromDashboard(HttpServerRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return "1".equals(request.getHeader(CSRF))
                && (site == null || site.equals("same-origin"))
                && (origin == null || origin.equals(own.address()));
    }

    private static boolean isRead(HttpServerRequest request) {
        return request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
    }

    private static void passOn(RoutingContext context) {
        context.request().headers().remove(HttpHeaders.COOKIE);
        context.next();
    }

    private static void refuseAsForeign(RoutingContext context) {
        Refusals.json(
                context,
                Problem.forbidden(
                        "a change by cookie must come from the dashboard's own pages, with '" + CSRF + ": 1'"));
    }
}
