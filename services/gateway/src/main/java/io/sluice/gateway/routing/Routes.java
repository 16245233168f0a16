package io.sluice.gateway.routing;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.httpproxy.HttpProxy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.Config;

/**
 * Forwards each part of the API to the service that {@code sluice.route.SERVICE} names, with the caller's token, which
 * that service checks. In one JVM no route is set, and the services' resources answer directly.
 */
@Singleton
class Routes {
    private static final Map<String, List<String>> RESOURCES = Map.of(
            "collector",
            List.of("imports", "clusters", "reconciliations", "plans", "audit"),
            "telemetry",
            List.of("agents", "ingest"),
            "usage",
            List.of("usage", "runs", "queue", "nodes", "telemetry", "series", "storage", "exports"),
            "billing",
            List.of(
                    "charges",
                    "rate-cards",
                    "accounts",
                    "payers",
                    "issuer",
                    "periods",
                    "invoices",
                    "statements",
                    "credits",
                    "refunds",
                    "budgets"),
            "fairshare",
            List.of("fairshare", "priorities", "share-policy", "account-sync"),
            "fragmentation",
            List.of("gpus", "scatter", "stranded", "advice", "submit-rules"),
            "policy",
            List.of("violations", "policy", "exemptions"),
            "notifier",
            List.of("alerts", "notify"),
            "reports",
            List.of("reports", "metrics"));

    /** To each server. An agent's request holds one for up to a second. */
    private static final int CONNECTIONS = 1024;

    /** Marks the request for a service's own part of the OpenAPI document. */
    private static final String OWN_PART = "own";

    private final Config config;
    private final HttpClient client;

    Routes(Config config, Vertx vertx) {
        this.config = config;
        this.client = newClient(vertx);
    }

    static HttpClient newClient(Vertx vertx) {
        return vertx.createHttpClient(new HttpClientOptions().setMaxPoolSize(CONNECTIONS));
    }

    void install(@Observes Router router) {
        List<URI> services = new ArrayList<>();
        RESOURCES.forEach((service, resources) -> config.getOptionalValue("sluice.route." + service, URI.class)
                .ifPresent(address -> {
                    services.add(address);
                    HttpProxy proxy = HttpProxy.reverseProxy(client)
                            .origin(address.getPort(), address.getHost())
                            .addInterceptor(new Unreachable(service));
                    resources.forEach(resource -> router.route("/api/v1/" + resource + "*")
                            .handler(context -> proxy.handle(context.request())));
                }));
        if (!services.isEmpty()) {
            services.add(URI.create("http://127.0.0.1:" + config.getValue("quarkus.http.port", Integer.class)));
            router.get("/q/openapi").order(Integer.MIN_VALUE).handler(context -> joinOpenApi(context, services));
        }
    }

    private void joinOpenApi(RoutingContext context, List<URI> services) {
        if (context.request().getParam(OWN_PART) != null) {
            context.next();
            return;
        }
        List<Future<JsonObject>> parts = services.stream()
                .map(service -> client.request(new RequestOptions()
                                .setAbsoluteURI(service + "/q/openapi?format=json&" + OWN_PART + "=1"))
                        .compose(request -> request.send().compose(HttpClientResponse::body))
                        .map(JsonObject::new))
                .toList();
        Future.all(parts)
                .onSuccess(all -> context.json(parts.stream()
                        .map(Future::result)
                        .reduce(new JsonObject(), (whole, part) -> whole.mergeIn(part, true))))
                .onFailure(failure -> context.fail(503, failure));
    }
}
