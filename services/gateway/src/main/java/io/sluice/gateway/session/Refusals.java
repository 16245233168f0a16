package io.sluice.gateway.session;

import io.sluice.kit.api.Problem;
import io.sluice.kit.api.ProblemDetails;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.Json;
import io.vertx.ext.web.RoutingContext;
import java.util.function.Function;

/** Answers a {@link Problem} that arises before any resource is called. Its words are never the caller's own. */
final class Refusals {
    private Refusals() {}

    static void json(RoutingContext context, Throwable failure) {
        answer(
                context,
                failure,
                ProblemDetails.MEDIA_TYPE,
                problem -> Json.encode(ProblemDetails.of(problem.status(), String.valueOf(problem.getMessage()))));
    }

    static void page(RoutingContext context, Throwable failure) {
        answer(context, failure, "text/html;charset=UTF-8", problem -> """
            <!doctype html>
            <html lang="en">
            <meta name="viewport" content="width=device-width">
            <meta name="color-scheme" content="light dark">
            <title>Sluice</title>
            <main><h1>Sluice could not log you in</h1><p>%s.</p><p><a href="/">Try again</a></p></main>
            </html>
            """.formatted(problem.getMessage()));
    }

    private static void answer(RoutingContext context, Throwable failure, String type, Function<Problem, String> body) {
        if (failure instanceof Problem problem) {
            // A body that nobody reads would block the connection.
            context.request().resume();
            context.response()
                    .setStatusCode(problem.status())
                    .putHeader(HttpHeaders.CONTENT_TYPE, type)
                    .end(body.apply(problem));
        } else {
            context.fail(failure);
        }
    }
}
