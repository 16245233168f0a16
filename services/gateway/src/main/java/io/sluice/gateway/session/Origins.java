package io.sluice.gateway.session;

import io.sluice.site.Site;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** The addresses to which Keycloak sends browsers back: the outside one, if there is one, and loopback by both names. */
@Singleton
class Origins {
    private final List<Origin> all;

    Origins(Site site, Config config) {
        int port = config.getValue("quarkus.http.port", Integer.class);
        this.all = Stream.concat(
                        Stream.ofNullable(site.outside()).map(outside -> Origin.of(outside.url())),
                        Stream.of("127.0.0.1", "localhost").map(host -> Origin.of(false, host, port)))
                .toList();
    }

    /** The one that the request names, or else the first. */
    Origin of(HttpServerRequest request) {
        return all.stream()
                .filter(origin -> origin.isHostOf(request))
                .findFirst()
                .orElse(all.get(0));
    }
}
