package io.sluice.collector.live;

import io.sluice.collector.publish.Publication;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.formats.Findings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/** Publishes what is new in the replies of one poll. */
final class PollFindings implements Findings {
    private static final Logger LOG = Logger.getLogger(PollFindings.class);

    private final Publication publication;
    private final Predicate<Run> wanted;
    private final Set<String> factKeys = new HashSet<>();
    private final List<String> rejections = new ArrayList<>();

    PollFindings(Publication publication, Predicate<Run> wanted) {
        this.publication = publication;
        this.wanted = wanted;
    }

    @Override
    public void run(Run run) {
        if (wanted.test(run)) {
            publication.run(run);
        }
    }

    @Override
    public void fact(ClusterFact fact) {
        factKeys.add(fact.key());
        publication.fact(fact);
    }

    @Override
    public void rejected(long line, String cause) {
        rejections.add(cause);
    }

    boolean found(ClusterFact fact) {
        return factKeys.contains(fact.key());
    }

    /** Logs the records that were left out, unless the poll before had logged them, and returns them for the next. */
    Set<String> logRejections(String cluster, Set<String> logged) {
        rejections.stream()
                .filter(cause -> !logged.contains(cause))
                .forEach(cause -> LOG.warnf("Left out on %s: %s", cluster, cause));
        return Set.copyOf(rejections);
    }
}
