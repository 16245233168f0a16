package io.sluice.fairshare.tree;

import java.util.Arrays;

/**
 * Slurm's classic fairshare, and its depth-oblivious form. The factor is 2^(-UE / S / dampening), or 0 if S = 0. S is the
 * product of the parts of shares up to root. UE is the part of all usage right under root, and further down is drawn
 * towards the account's above. Fairshare=parent takes that account's values.
 */
final class Classic {
    /** How strongly an account that is far from its share overrides what lies below it. */
    private static final double PULL = 5;

    private Classic() {}

    static void fill(Standings standings, boolean depthOblivious, double dampening) {
        Tree tree = standings.tree;
        double[] competing = new double[tree.size()];
        for (int member = 1; member < tree.size(); member++) {
            competing[tree.above(member)] += tree.followsParent(member) ? 0 : standings.normUsage(member);
        }
        standings.normShares[Tree.ROOT] = 1;
        for (int member = 1; member < tree.size(); member++) {
            int above = tree.above(member);
            boolean follows = tree.followsParent(member);
            standings.normShares[member] = standings.normShares[above] * (follows ? 1 : tree.partOfShares(member));
            double own = standings.normUsage(member);
            double inherited = standings.effectiveUsage[above];
            if (above == Tree.ROOT) {
                standings.effectiveUsage[member] = own;
            } else if (depthOblivious && !follows) {
                standings.effectiveUsage[member] = oblivious(standings, member, competing[above]);
            } else {
                standings.effectiveUsage[member] = follows || !tree.hasSharesUnder(above)
                        ? inherited
                        : own + (inherited - own) * tree.partOfShares(member);
            }
        }
        Arrays.setAll(
                standings.factor,
                member -> standings.normShares[member] == 0
                        ? 0
                        : Math.pow(2, -standings.effectiveUsage[member] / standings.normShares[member] / dampening));
    }

    /** UE = S x Ra x Rl^k. Ra is the account's UE / S, and Rl the member's use of its share against its rivals'. k is 1 unless the two point opposite ways. */
    private static double oblivious(Standings standings, int member, double usageOfRivals) {
        int above = standings.tree.above(member);
        double shares = standings.normShares[member];
        double own = standings.normUsage(member);
        if (shares == 0 || own == 0 || standings.effectiveUsage[above] == 0) {
            return own;
        }
        double ofAccount = standings.effectiveUsage[above] / standings.normShares[above];
        double local = own / shares / (usageOfRivals / standings.normShares[above]);
        double pull = PULL * Math.log(ofAccount);
        return shares * ofAccount * Math.pow(local, pull * Math.log(local) >= 0 ? 1 : 1 / (1 + pull * pull));
    }
}
