package io.sluice.collector.live;

import java.util.List;
import java.util.Set;
import org.jboss.logging.Logger;

/** Logs the records that a poll could not read, unless the poll before had them too. */
final class LeftOut {
    private static final Logger LOG = Logger.getLogger(LeftOut.class);

    private final String cluster;
    private Set<String> logged = Set.of();

    LeftOut(String cluster) {
        this.cluster = cluster;
    }

    void log(List<String> causes) {
        causes.stream()
                .distinct()
                .filter(cause -> !logged.contains(cause))
                .forEach(cause -> LOG.warnf("Left out on %s: %s", cluster, cause));
        logged = Set.copyOf(causes);
    }
}
