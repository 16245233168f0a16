package io.sluice.notifier;

import io.sluice.kit.cluster.Clusters;
import io.sluice.notifier.routing.Routing;
import io.sluice.notifier.wording.Wording;
import io.sluice.site.Site;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Makes the plain classes from the site's file. */
@Singleton
class Setup {
    @Produces
    @Singleton
    Routing routing(Site site, Clusters clusters) {
        // Storage belongs to no cluster, and its account to the tree of any.
        return new Routing(
                site.notifier(),
                (cluster, account) -> Stream.concat(
                                Stream.of(account),
                                (cluster.isEmpty() ? clusters.names() : List.of(cluster))
                                        .stream().flatMap(name -> clusters.tree(name).withAllAbove(account).stream()))
                        .collect(Collectors.toSet()));
    }

    @Produces
    @Singleton
    Wording wording(
            Site site,
            @ConfigProperty(name = "sluice.gateway.url") Optional<String> gateway,
            @ConfigProperty(name = "quarkus.http.port") int ownPort) {
        URI address = Optional.ofNullable(site.notifier().url())
                .or(() -> Optional.ofNullable(site.outside()).map(Site.Outside::url))
                .orElseGet(() -> URI.create(gateway.orElse("http://127.0.0.1:" + ownPort)));
        return new Wording(address, site.timezone());
    }
}
