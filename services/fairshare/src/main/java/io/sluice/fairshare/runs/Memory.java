package io.sluice.fairshare.runs;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.fairshare.tree.Tree;
import io.sluice.fairshare.usage.Decay;
import io.sluice.fairshare.usage.EndedRuns;
import io.sluice.fairshare.usage.Rates;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.projection.Fingerprint;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is kept of one cluster from one question to the next. */
final class Memory {
    /** A run that holds nodes, with its association and its usage each second. */
    record Holder(Run run, int member, double perSecond) {}

    /**
     * As of one revision of the runs.
     *
     * @param members for the id of each line, its association
     * @param lastRow {@code ended} has those rows of spans up to this id whose runs had all ended by its moment
     * @param firstStart of any ended run
     * @param unended the last run of each job that waits or holds nodes
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record State(
            String cluster,
            long revision,
            String settings,
            ClusterFact.Associations associations,
            Tree tree,
            int[] members,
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
    synchronized State refresh(Sql sql, Rates rates, ClusterFact.Associations associations, Decay decay, long settled) {
        long revision = runs.projector.revision(sql);
        String settings = Fingerprint.of(List.of(rates, decay));
        State known = last != null && last.associations() == associations ? last : withTree(associations, decay);
        // Another question may have begun later and come first.
        if (known.settings().equals(settings) && known.revision() >= revision) {
            return known;
        }
        if (!known.ended().decay().equals(decay) || !RunFollower.SPANS.has(sql, known.lastRow())) {
            known = withoutRuns(associations, known.tree(), known.members(), decay);
        }
        Tree tree = known.tree();
        RunLog.Extent added = RunFollower.SPANS.extent(sql, cluster, known.lastRow());
        long moment = Math.max(settled, known.ended().moment());
        Where nowSettled = known.otherRows().and("last <= ?", moment);
        List<Run> unended = RunFollower.UNENDED.of(sql, cluster);
        last = new State(
                cluster,
                revision,
                settings,
                associations,
                tree,
                members(runs.lines.all(sql), tree, known.members()),
                Math.max(known.lastRow(), added.lastId()),
                added.lastId() == 0 ? known.firstStart() : Math.min(known.firstStart(), added.firstStart()),
                known.ended().and(moment, spans -> RunFollower.readSpans(sql, nowSettled, spans)),
                unended,
                unended.stream()
                        .filter(Run::holdsNodes)
                        .map(run -> new Holder(
                                run, tree.chargedFor(run.account(), run.user(), run.partition()), rates.perSecond(run)))
                        .filter(holder -> holder.perSecond() > 0)
                        .toList());
        return last;
    }

    /** Ended runs are summed by line, so they outlast a change of the tree. */
    private State withTree(ClusterFact.Associations associations, Decay decay) {
        Tree tree = new Tree(associations.associations());
        return last == null
                ? withoutRuns(associations, tree, new int[0], decay)
                : new State(
                        cluster,
                        -1,
                        "",
                        associations,
                        tree,
                        new int[0],
                        last.lastRow(),
                        last.firstStart(),
                        last.ended(),
                        List.of(),
                        List.of());
    }

    private State withoutRuns(ClusterFact.Associations associations, Tree tree, int[] members, Decay decay) {
        return new State(
                cluster,
                -1,
                "",
                associations,
                tree,
                members,
                0,
                Long.MAX_VALUE,
                new EndedRuns(decay),
                List.of(),
                List.of());
    }

    private int[] members(List<Line> lines, Tree tree, int[] known) {
        int[] members = Arrays.copyOf(known, lines.size());
        for (int id = known.length; id < lines.size(); id++) {
            Line line = lines.get(id);
            members[id] = line.cluster().equals(cluster)
                    ? tree.chargedFor(line.account(), line.user(), line.partition())
                    : Tree.ROOT;
        }
        return members;
    }
}
