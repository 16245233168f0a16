package io.sluice.gateway.pages;

import io.sluice.gateway.session.CodeFlow;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Serves the dashboard's one page under every path that is nothing else. Its script tells them apart. */
@Singleton
public class Pages {
    public static final String PATHS =
            "/(?!(?:api|q|internal|assets|realms|resources|auth|logout|favicon\\.ico)(?:/|$)).*";

    void install(@Observes Router router, CodeFlow login) {
        Buffer page = read();
        router.routeWithRegex(PATHS)
                .handler(context -> {
                    HttpMethod method = context.request().method();
                    if (method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)) {
                        login.requireLogin(context);
                    } else {
                        context.fail(405);
                    }
                })
                .handler(context -> context.response()
                        .putHeader(HttpHeaders.CONTENT_TYPE, "text/html;charset=UTF-8")
                        .end(page));
    }

    private static Buffer read() {
        try (InputStream in = Pages.class.getResourceAsStream("/dashboard/index.html")) {
            return Buffer.buffer(Objects.requireNonNull(in, "the build has left out the dashboard")
                    .readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
