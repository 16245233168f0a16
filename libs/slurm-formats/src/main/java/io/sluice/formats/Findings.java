package io.sluice.formats;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.StorageReport;
import java.util.Optional;

/** Receives what a reader finds, as it goes. */
public interface Findings {
    /** A total that some files cannot give. */
    enum Figure {
        CPU_SECONDS,
        GPU_SECONDS
    }

    void run(Run run);

    void fact(ClusterFact fact);

    /** No source of Slurm's has any. */
    default void storage(StorageReport report) {}

    /** A record that starts on this line was left out. Reading goes on. */
    void rejected(long line, String cause);

    /** So many more of a kind of thing, such as steps or partitions, that is no run or fact for itself. */
    default void counted(String kind, long count) {}

    /** Something that the user should know. It can be said many times, and is told once. */
    default void note(String text) {}

    /** The runs that were found have no value for this, and their zero means nothing. */
    default void unknown(Figure figure) {}

    /** The account above this one, if an earlier reading has told. */
    default Optional<String> parentOf(String cluster, String account) {
        return Optional.empty();
    }
}
