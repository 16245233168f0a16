package io.sluice.fairshare.runs;

import io.sluice.contracts.ClusterFact;
import io.sluice.fairshare.tree.Tree;
import io.sluice.fairshare.usage.Spans;
import io.sluice.kit.ledger.Line;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Who has the usage of each line's runs. When an association is removed, Slurm leaves its usage with the account above, and one of
 * the same name that is added later starts from zero. So a line has two keys: for its runs before its last removal, and for the rest.
 */
final class Heirs {
    private final String cluster;
    private final Tree tree;
    private final Map<List<String>, ClusterFact.Removal> removals;
    private final int[] members;
    private final long[] removedAt;

    Heirs(String cluster, Tree tree, List<ClusterFact.Removal> removals) {
        this(
                cluster,
                tree,
                removals.stream().collect(Collectors.toMap(ClusterFact.Removal::key, one -> one)),
                new int[0],
                new long[0]);
    }

    private Heirs(
            String cluster,
            Tree tree,
            Map<List<String>, ClusterFact.Removal> removals,
            int[] members,
            long[] removedAt) {
        this.cluster = cluster;
        this.tree = tree;
        this.removals = removals;
        this.members = members;
        this.removedAt = removedAt;
    }

    /** For these lines, by id, which begin with those that it has. */
    Heirs with(List<Line> lines) {
        Heirs more = new Heirs(
                cluster,
                tree,
                removals,
                Arrays.copyOf(members, 2 * lines.size()),
                Arrays.copyOf(removedAt, lines.size()));
        for (int id = removedAt.length; id < lines.size(); id++) {
            Line line = lines.get(id);
            if (line.cluster().equals(cluster)) {
                more.members[2 * id] = tree.chargedFor(line.account(), line.user(), line.partition());
                ClusterFact.Removal removal = removals.get(List.of(line.account(), line.user(), line.partition()));
                if (removal == null && tree.place(line.account(), line.user(), line.partition()) < 0) {
                    removal = removals.get(List.of(line.account(), line.user(), ""));
                }
                if (removal != null) {
                    more.removedAt[id] = removal.at();
                    more.members[2 * id + 1] = heirOf(removal);
                }
            }
        }
        return more;
    }

    /** Takes spans by line, and passes them on by key. */
    Spans byKey(Spans spans) {
        return (line, start, end, perSecond) ->
                spans.add(2 * line + (end <= removedAt[line] ? 1 : 0), start, end, perSecond);
    }

    /** Adds usage by key to that of each association. */
    void handOver(double[] byKey, double[] byMember) {
        for (int key = Math.min(byKey.length, members.length) - 1; key >= 0; key--) {
            byMember[members[key]] += byKey[key];
        }
    }

    int member(int key) {
        return members[key];
    }

    private int heirOf(ClusterFact.Removal first) {
        ClusterFact.Removal last = first;
        for (int step = 0; step < removals.size(); step++) {
            ClusterFact.Removal next = removals.get(List.of(last.above(), "", ""));
            if (next == null || next.at() < last.at()) {
                break;
            }
            last = next;
        }
        return Math.max(Tree.ROOT, tree.place(last.above(), "", ""));
    }
}
