package io.sluice.gateway.session;

import io.sluice.site.Site;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.Config;

/**
 * The dashboard has one address. On a shared host, another user could answer at any second one, such as localhost by IPv6, and so get a
 * login's code or cookie.
 */
class OriginProducer {
    @Produces
    @Singleton
    Origin origin(Site site, Config config) {
        Site.Outside outside = site.outside();
        return outside == null
                ? Origin.of(false, "127.0.0.1", config.getValue("quarkus.http.port", Integer.class))
                : Origin.of(outside.url());
    }
}
