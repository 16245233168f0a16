package io.sluice.fairshare.runs;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.fairshare.tree.Tree;
import io.sluice.fairshare.usage.Decay;
import io.sluice.fairshare.usage.EndedRuns;
import io.sluice.fairshare.usage.Rates;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.projection.Fingerprint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is kept of one cluster from one question to the next. */
final class Memory {
    /** A run that holds nodes, with its association and its usage each second. */
    record Holder(Run run, int member, double perSecond) {}

    /**
     * As of one revision of the runs.
     *
     * @param lastRow {@code ended} has those rows of spans up to this id whose runs had all ended by its moment
     * @param firstStart of any ended run
     * @param unended the last run of each job that waits or holds nodes
     */
    record State(
            String cluster,
            long revision,
            String settings,
            ClusterFact.Associations associations,
            List<ClusterFact.Removal> removals,
            Tree tree,
            Heirs heirs,
            long lastRow,
            long firstStart,
            EndedRuns ended,
            List<Run> unended,
            List<Holder> holders) {
        /** The rows that {@code ended} lacks. */
        Where otherRows() {
            return new Where().and("cluster = ? and (id > ? or last > ?)", cluster, lastRow, ended.moment());
        }
    }

    private final String cluster;
    private final RunFollower runs;
    private @Nullable State last;

    Memory(String cluster, RunFollower runs) {
        this.cluster = cluster;
        this.runs = runs;
    }

    /** Questions about moments from {@code settled} on will be quick. */
    @SuppressWarnings("ReferenceEquality") // a fact is replaced exactly when it changes
    synchronized State refresh(
            Sql sql,
            Rates rates,
            ClusterFact.Associations associations,
            List<ClusterFact.Removal> removals,
            Decay decay,
            long settled) {
        long revision = runs.projector.revision(sql);
        String settings = Fingerprint.of(List.of(rates, decay));
        State known = last != null && last.associations() == associations && last.removals() == removals
                ? last
                : withTree(associations, removals, decay);
        // Another question may have begun later and come first.
        if (known.settings().equals(settings) && known.revision() >= revision) {
            return known;
        }
        if (!known.ended().decay().equals(decay) || !RunFollower.SPANS.has(sql, known.lastRow())) {
            known = withoutRuns(associations, removals, known.tree(), decay);
        }
        Tree tree = known.tree();
        RunLog.Extent added = RunFollower.SPANS.extent(sql, cluster, known.lastRow());
        long moment = Math.max(settled, known.ended().moment());
        Where nowSettled = known.otherRows().and("last <= ?", moment);
        Heirs heirs = known.heirs().with(runs.lines.all(sql));
        List<Run> unended = RunFollower.UNENDED.of(sql, cluster);
        last = new State(
                cluster,
                revision,
                settings,
                associations,
                removals,
                tree,
                heirs,
                Math.max(known.lastRow(), added.lastId()),
                added.lastId() == 0 ? known.firstStart() : Math.min(known.firstStart(), added.firstStart()),
                known.ended().and(moment, spans -> RunFollower.readSpans(sql, nowSettled, heirs.byKey(spans))),
                unended,
                unended.stream()
                        .filter(Run::holdsNodes)
                        .map(run -> new Holder(
                                run, tree.chargedFor(run.account(), run.user(), run.partition()), rates.perSecond(run)))
                        .filter(holder -> holder.perSecond() > 0)
                        .toList());
        return last;
    }

    /** Ended runs are summed by line, so they outlast a change of the tree that removes nothing. */
    private State withTree(ClusterFact.Associations associations, List<ClusterFact.Removal> removals, Decay decay) {
        State empty = withoutRuns(associations, removals, new Tree(associations.associations()), decay);
        return last == null || !last.removals().equals(removals)
                ? empty
                : new State(
                        cluster,
                        -1,
                        "",
                        associations,
                        removals,
                        empty.tree(),
                        empty.heirs(),
                        last.lastRow(),
                        last.firstStart(),
                        last.ended(),
                        List.of(),
                        List.of());
    }

    private State withoutRuns(
            ClusterFact.Associations associations, List<ClusterFact.Removal> removals, Tree tree, Decay decay) {
        return new State(
                cluster,
                -1,
                "",
                associations,
                removals,
                tree,
                new Heirs(cluster, tree, removals),
                0,
                Long.MAX_VALUE,
                new EndedRuns(decay),
                List.of(),
                List.of());
    }
}
