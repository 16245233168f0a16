package io.sluice.telemetry.scrape;

import io.quarkus.runtime.Startup;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.site.Site;
import io.sluice.telemetry.Gatherer;
import jakarta.inject.Singleton;

/** Starts a scraper for each cluster that names exporters. */
@Startup
@Singleton
class Scrapers {
    Scrapers(Site site, Clusters clusters, Gatherer gatherer, Loops loops) {
        for (Site.Cluster cluster : site.clusters()) {
            Site.Exporters exporters = cluster.exporters();
            if (exporters != null) {
                loops.start(
                        "Scraping " + cluster.name(),
                        exporters.every(),
                        new Scraper(cluster.name(), exporters, clusters, gatherer));
            }
        }
    }
}
