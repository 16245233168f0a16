package io.sluice.gateway.routing;

import io.sluice.kit.api.ProblemDetails;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.httpproxy.Body;
import io.vertx.httpproxy.ProxyContext;
import io.vertx.httpproxy.ProxyInterceptor;
import io.vertx.httpproxy.ProxyResponse;

/** Names the service when a forwarded request gets no answer. */
record Unreachable(String service) implements ProxyInterceptor {
    @Override
    public Future<ProxyResponse> handleProxyRequest(ProxyContext context) {
        return context.sendRequest()
                .otherwise(failure -> context.request()
                        .release()
                        .response()
                        .setStatusCode(503)
                        .putHeader("Content-Type", ProblemDetails.MEDIA_TYPE)
                        .setBody(Body.body(Json.encodeToBuffer(
                                ProblemDetails.of(503, "the " + service + " service does not answer")))));
    }
}
