package io.sluice.rules;

import java.util.function.Consumer;

/**
 * One rule with its settings, which it reads in its constructor. It accuses only on what is known: where that is not
 * enough, its verdict is {@link Verdict.Unknown}.
 */
public interface Rule {

    /** For how long before now it looks at samples. */
    default long lookbackSeconds() {
        return 0;
    }

    /** Judges a run while it waits or runs, and once more, for good, when it has ended. */
    interface OfRun extends Rule {
        Verdict judge(RunCase run);
    }

    /** Judges the tasks of an array together, once all have ended. */
    interface OfArray extends Rule {
        /**
         * What an array's tasks add up to.
         *
         * @param seconds those of the counted ones
         * @param greatest the greatest measure of any
         */
        record Tasks(long completed, long counted, long seconds, long greatest) {}

        boolean counts(RunCase task);

        default long measure(RunCase task) {
            return 0;
        }

        /** The task stands for the request, which all have in common. */
        Verdict judge(RunCase task, Tasks all);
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
