package io.sluice.fairshare.usage;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.SlurmShare;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The usage that Slurm remembers and our runs do not explain, as they do not reach back far enough. */
public final class Carry {
    private Carry() {}

    /**
     * By association, what must be added to its own usage to reach sshare's. Only root loses some: it holds the runs of accounts that are no longer known, which Slurm has further down.
     *
     * @param ownUsage from runs, at the moment of the listing
     * @param removals an association that was removed since the listing has begun again from zero
     */
    public static double[] of(
            Tree tree, double[] ownUsage, ClusterFact.Shares listing, List<ClusterFact.Removal> removals) {
        Set<List<String>> removed = removals.stream()
                .filter(one -> one.at() >= listing.at())
                .map(ClusterFact.Removal::key)
                .collect(Collectors.toSet());
        long[] slurms = new long[tree.size()];
        for (SlurmShare row : listing.rows()) {
            int member = tree.place(row.account(), row.user(), row.partition());
            if (member >= 0 && !removed.contains(List.of(row.account(), row.user(), row.partition()))) {
                slurms[member] = row.rawUsage();
            }
        }
        double[] ours = Standings.rolledUp(tree, ownUsage);
        double[] carriedBelow = new double[tree.size()];
        double[] carried = new double[tree.size()];
        for (int member = tree.size() - 1; member >= Tree.ROOT; member--) {

            carried[member] = Math.max(
                    member == Tree.ROOT && slurms[member] > 0 ? -ownUsage[member] : 0,
                    slurms[member] - ours[member] - carriedBelow[member]);
            carriedBelow[tree.parent(member)] += carriedBelow[member] + carried[member];
        }
        return carried;
    }
}
