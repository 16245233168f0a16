package io.sluice.formats;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.StorageReport;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What came of reading a file.
 *
 * @param runs the records of runs, with any repeats
 * @param facts each node, and each list of partitions, QOS, associations, accounts or settings
 * @param clusters those that its runs and facts are of
 * @param found how many steps, partitions and other such things the file held
 * @param rejections the first thousand of the rejected, and the reason if reading stopped early
 * @param unknown the figures that the file cannot give, which only a dry run accepts
 */
public record Reading(
        String format,
        long runs,
        long facts,
        long rejected,
        SortedSet<String> clusters,
        SortedMap<String, Long> found,
        List<Rejection> rejections,
        List<String> notes,
        @JsonIgnore Set<Findings.Figure> unknown) {
    /** The line is null where the cause is not in one line. */
    public record Rejection(@Nullable Long line, String cause) {}

    /** Counts what passes through. */
    static final class Tally implements Findings {
        private static final int MAX_LISTED = 1000;

        private final Consumer<Run> runConsumer;
        private final Consumer<ClusterFact> factConsumer;
        private final Consumer<StorageReport> storageConsumer;
        private final SlurmFile.Parents parents;
        private final SortedSet<String> clusters = new TreeSet<>();
        private final SortedMap<String, Long> found = new TreeMap<>();
        private final List<Rejection> rejections = new ArrayList<>();
        private final Set<String> notes = new LinkedHashSet<>();
        private final Set<Figure> unknown = EnumSet.noneOf(Figure.class);
        private long runs;
        private long facts;
        private long rejected;

        Tally(
                Consumer<Run> runConsumer,
                Consumer<ClusterFact> factConsumer,
                Consumer<StorageReport> storageConsumer,
                SlurmFile.Parents parents) {
            this.storageConsumer = storageConsumer;
            this.parents = parents;
            this.runConsumer = runConsumer;
            this.factConsumer = factConsumer;
        }

        @Override
        public void run(Run run) {
            runConsumer.accept(run);
            clusters.add(run.cluster());
            runs++;
        }

        @Override
        public void fact(ClusterFact fact) {
            factConsumer.accept(fact);
            clusters.add(fact.cluster());
            facts++;
            switch (fact) {
                case ClusterFact.Node _ -> counted("nodes", 1);
                case ClusterFact.Partitions partitions ->
                    counted("partitions", partitions.byName().size());
                case ClusterFact.QosList qos -> counted("qos", qos.byName().size());
                case ClusterFact.Associations tree ->
                    counted("associations", tree.associations().size());
                case ClusterFact.Shares shares ->
                    counted("shares", shares.rows().size());
                default -> {}
            }
        }

        @Override
        public void storage(StorageReport report) {
            storageConsumer.accept(report);
            facts++;
            counted("owners", report.holdings().size());
        }

        @Override
        public void rejected(long line, String cause) {
            if (rejected++ < MAX_LISTED) {
                rejections.add(new Rejection(line, cause));
            }
        }

        @Override
        public void counted(String kind, long count) {
            if (count > 0) {
                found.merge(kind, count, Long::sum);
            }
        }

        @Override
        public void note(String text) {
            if (notes.size() < MAX_LISTED) {
                notes.add(text);
            }
        }

        @Override
        public void unknown(Figure figure) {
            unknown.add(figure);
        }

        @Override
        public Optional<String> parentOf(String cluster, String account) {
            return parents.of(cluster, account);
        }

        /** What came before the damage is kept; if nothing did, the file is refused. */
        void stopped(String cause) {
            if (runs + facts + rejected == 0) {
                throw new FormatException(cause);
            }
            rejected++;
            rejections.add(new Rejection(null, cause + "; the rest was not read"));
        }

        Reading result(String format) {
            return new Reading(
                    format,
                    runs,
                    facts,
                    rejected,
                    clusters,
                    found,
                    List.copyOf(rejections),
                    List.copyOf(notes),
                    unknown);
        }
    }
}
