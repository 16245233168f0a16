package io.sluice.gateway.routing;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.StartupEvent;
import io.sluice.gateway.pages.Pages;
import io.sluice.site.Site;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.httpproxy.HttpProxy;
import io.vertx.httpproxy.ProxyContext;
import io.vertx.httpproxy.ProxyInterceptor;
import io.vertx.httpproxy.ProxyResponse;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;

/**
 * The one port that other hosts reach, with HTTPS. It passes on the dashboard, the API, and the logins of the
 * embedded Keycloak. Health, metrics, the services' own resources and Keycloak's administration stay on loopback.
 */
@Singleton
class OutsideServer {
    /** Longer than agents keep a connection. */
    private static final int IDLE_SECONDS = 600;

    /** As on loopback. Browsers also send the cookies of Keycloak, and of whatever else runs on this host. */
    private static final int MAX_HEADER_BYTES = 20 << 10;

    private static final Pattern OF_API =
            Pattern.compile(Pages.PATHS + "|/(api/v1|assets|auth)/.*|/logout|/q/(openapi|swagger-ui)(/.*)?");

    /** A server behind could take such a path for another: it goes up, or its first segment is not spelt plainly. */
    private static final Pattern ROUNDABOUT = Pattern.compile("(?i)(/|%2f)(\\.|%2e){2}|[;\\\\]|^/[/.]|^/[^/]*%");

    /** The gateway tells by the host which of its addresses a browser uses. */
    private static final class SameHost implements ProxyInterceptor {
        @Override
        public Future<ProxyResponse> handleProxyRequest(ProxyContext context) {
            context.request().setAuthority(context.request().proxiedRequest().authority());
            return context.sendRequest();
        }
    }

    void start(@Observes StartupEvent event, Site site, Config config, Vertx vertx) {
        Site.Outside outside = site.outside();
        if (outside == null) {
            return;
        }
        HttpProxy api = toGateway(config, vertx);
        // An open page holds a connection, and must not keep agents from theirs.
        HttpProxy events = toGateway(config, vertx);
        URI keycloak = config.getValue("sluice.keycloak.url", URI.class);
        HttpProxy logins = HttpProxy.reverseProxy(Routes.newClient(vertx))
                .origin(keycloak.getPort(), keycloak.getHost())
                .addInterceptor(new Unreachable("Keycloak"));
        Pattern ofLogins = Pattern.compile("/realms/"
                + Pattern.quote(config.getValue("sluice.keycloak.realm", String.class)) + "(/.*)?|/resources/.*");
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setMaxHeaderSize(MAX_HEADER_BYTES)
                .setIdleTimeout(IDLE_SECONDS)
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertPath(config.getValue("sluice.outside.certificate", String.class))
                        .setKeyPath(config.getValue("sluice.outside.key", String.class)));
        vertx.createHttpServer(options)
                .requestHandler(request -> {
                    String path = requireNonNullElse(request.path(), "");
                    boolean isPlain = !ROUNDABOUT.matcher(path).find();
                    if (isPlain && OF_API.matcher(path).matches()) {
                        (path.equals("/api/v1/events") ? events : api).handle(request);
                    } else if (isPlain
                            && site.servers().keycloak() == null
                            && ofLogins.matcher(path).matches()) {
                        logins.handle(request);
                    } else {
                        request.response().setStatusCode(404).end();
                    }
                })
                .listen(outside.port(), outside.listen())
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    private static HttpProxy toGateway(Config config, Vertx vertx) {
        return HttpProxy.reverseProxy(Routes.newClient(vertx))
                .origin(config.getValue("quarkus.http.port", Integer.class), "127.0.0.1")
                .addInterceptor(new SameHost())
                .addInterceptor(new Unreachable("gateway"));
    }
}
