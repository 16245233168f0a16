package io.sluice.formats;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What came of reading a file.
 *
 * @param runs the records of runs, with any repeats
 * @param facts each node, and each list of partitions, QOS, associations or accounts
 * @param rejections the first thousand of the rejected, and the reason if reading stopped early
 */
public record Reading(long runs, long facts, long rejected, List<Rejection> rejections) {
    /** The line is null where the cause is not in one line. */
    public record Rejection(@Nullable Long line, String cause) {}

    /** Counts what passes through. */
    static final class Tally implements Findings {
        private static final int MAX_LISTED = 1000;

        private final Consumer<Run> runConsumer;
        private final Consumer<ClusterFact> factConsumer;
        private final List<Rejection> rejections = new ArrayList<>();
        private long runs;
        private long facts;
        private long rejected;

        Tally(Consumer<Run> runConsumer, Consumer<ClusterFact> factConsumer) {
            this.runConsumer = runConsumer;
            this.factConsumer = factConsumer;
        }

        @Override
        public void run(Run run) {
            runConsumer.accept(run);
            runs++;
        }

        @Override
        public void fact(ClusterFact fact) {
            factConsumer.accept(fact);
            facts++;
        }

        @Override
        public void rejected(long line, String cause) {
            if (rejected++ < MAX_LISTED) {
                rejections.add(new Rejection(line, cause));
            }
        }

        /** What came before the damage is kept; if nothing did, the file is refused. */
        void stopped(String cause) {
            if (runs + facts + rejected == 0) {
                throw new FormatException(cause);
            }
            rejected++;
            rejections.add(new Rejection(null, cause + "; the rest was not read"));
        }

        Reading result() {
            return new Reading(runs, facts, rejected, List.copyOf(rejections));
        }
    }
}
