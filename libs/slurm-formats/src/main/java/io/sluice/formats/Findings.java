package io.sluice.formats;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;

/** Receives what a reader finds, as it goes. */
public interface Findings {
    void run(Run run);

    void fact(ClusterFact fact);

    /** A record that starts on this line was left out. Reading goes on. */
    void rejected(long line, String cause);
}
