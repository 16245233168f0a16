package io.sluice.kit;

import io.sluice.site.Site;
import io.sluice.site.SiteFile;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Reads the site's file once, at the start. */
@Singleton
class SiteProducer {
    @Produces
    @Singleton
    Site site(
            @ConfigProperty(name = "sluice.site") Optional<String> file,
            @ConfigProperty(name = "sluice.found.cluster") Optional<String> found) {
        Site site = file.map(Path::of).map(SiteFile::read).orElseGet(SiteFile::defaults);
        return found.map(site::following).orElse(site);
    }
}
