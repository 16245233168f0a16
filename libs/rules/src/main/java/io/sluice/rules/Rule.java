package io.sluice.rules;

import io.sluice.contracts.Run;
import java.util.function.Consumer;

/**
 * One rule with its settings, which it reads in its constructor. It accuses only on what is known: where that is not
 * enough, its verdict is {@link Verdict.Unknown}.
 */
public interface Rule {
    /** For how long a finding must have held before it is a violation. */
    default long graceSeconds() {
        return 0;
    }

    /** For how long before now it looks at samples. */
    default long lookbackSeconds() {
        return 0;
    }

    /** Judges a run while it waits or runs, and once more, for good, when it has ended. */
    interface OfRun extends Rule {
        Verdict judge(RunCase run);
    }

    /** Judges the completed tasks of an array together. */
    interface OfArray extends Rule {
        boolean counts(Run task);

        /** So many of its tasks counted, and took so many seconds in all. */
        Verdict judge(long tasks, long counted, long seconds);
    }

    /** Like the next two, it can find several things, each with a part of its own. */
    interface OfNode extends Rule {
        void judge(NodeCase node, Consumer<Verdict> verdicts);
    }

    /** Judges a cluster as a whole. */
    interface OfCluster extends Rule {
        void judge(ClusterCase cluster, Consumer<Verdict> verdicts);
    }

    /** Judges a file system. */
    interface OfStorage extends Rule {
        void judge(StorageCase storage, Consumer<Verdict> verdicts);
    }
}
