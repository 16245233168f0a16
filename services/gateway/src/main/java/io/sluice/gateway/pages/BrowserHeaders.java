package io.sluice.gateway.pages;

import io.quarkus.vertx.http.runtime.HttpCompressionHandler;
import io.sluice.gateway.session.CodeFlow;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;

/** Tells browsers what an answer may load, who may embed it and how long to keep it, and compresses JSON. */
@Singleton
class BrowserHeaders {
    private static final int FIRST = -2000;

    private static final Map<String, String> ALWAYS = Map.of(
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "same-origin",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
                            + " connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'");

    void install(@Observes Router router) {
        set(router.routeWithRegex(Pages.PATHS), "no-store");
        set(router.route(CodeFlow.CALLBACK), "no-store");
        set(router.route("/api/v1/*"), "no-store");
        // A chunk's name holds the hash of its content.
        set(router.routeWithRegex("/assets/chunk-.*"), "public, max-age=31536000, immutable");
        set(router.routeWithRegex("/assets/(?!chunk-).*"), "no-cache");
        // Quarkus compresses neither what is forwarded nor a resource that declares no type.
        router.route("/api/v1/*").order(FIRST).handler(context -> {
            context.addHeadersEndHandler(
                    end -> HttpCompressionHandler.compressIfNeeded(context, Set.of("application/json")));
            context.next();
        });
    }

    private static void set(Route route, String caching) {
        route.order(FIRST).handler(context -> {
            context.addHeadersEndHandler(end -> {
                ALWAYS.forEach(context.response()::putHeader);
                context.response()
                        .putHeader(
                                HttpHeaders.CACHE_CONTROL,
                                context.response().getStatusCode() < 400 ? caching : "no-store");
            });
            context.next();
        });
    }
}
