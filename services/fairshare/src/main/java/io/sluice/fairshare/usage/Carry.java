package io.sluice.fairshare.usage;

import io.sluice.contracts.SlurmShare;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import java.util.List;

/** The usage that Slurm remembers and our runs do not explain, as they do not reach back far enough. */
public final class Carry {
    private Carry() {}

    /**
     * By association, what must be added to its own usage to reach sshare's. Only root loses some: it holds the runs of accounts that are no longer known, which Slurm has further down.
     *
     * @param ownUsage from runs, at the moment of the listing
     */
    public static double[] of(Tree tree, double[] ownUsage, List<SlurmShare> listing) {
        long[] slurms = new long[tree.size()];
        for (SlurmShare row : listing) {
            int member = tree.place(row.account(), row.user(), row.partition());
            if (member >= 0) {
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
