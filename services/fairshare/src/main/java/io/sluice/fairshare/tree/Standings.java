package io.sluice.fairshare.tree;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The figures of sshare for every association of a {@link Tree}. */
public final class Standings {
    /** Sums are rounded by so many bits, so that neither their order nor a weight such as 0.57 moves a whole number or breaks a tie. */
    private static final int NOISE_BITS = 7;

    private static final double LARGEST_ROUNDED = 0x1p45;

    final Tree tree;
    final double[] usage;
    final double[] normShares;
    final double[] effectiveUsage;
    final double[] factor;
    private final Algorithm algorithm;

    /** The usage is each association's own, without that of those below it. */
    public Standings(Tree tree, double[] ownUsage, Algorithm algorithm, double dampening) {
        this.tree = tree;
        this.algorithm = algorithm;

        this.usage = rolledUp(tree, ownUsage);
        this.normShares = new double[tree.size()];
        this.effectiveUsage = new double[tree.size()];
        this.factor = new double[tree.size()];
        effectiveUsage[Tree.ROOT] = 1;
        if (algorithm == Algorithm.FAIR_TREE) {
            FairTree.fill(this);
        } else {
            Classic.fill(this, algorithm == Algorithm.DEPTH_OBLIVIOUS, dampening);
        }
    }

    /** Each association's usage with that of all below it. */
    public static double[] rolledUp(Tree tree, double[] ownUsage) {
        double[] sums = ownUsage.clone();
        for (int member = sums.length - 1; member > Tree.ROOT; member--) {
            sums[tree.parent(member)] += sums[member];
        }
        Arrays.setAll(sums, member -> withoutNoise(sums[member]));
        return sums;
    }

    public Tree tree() {
        return tree;
    }

    public Algorithm algorithm() {
        return algorithm;
    }

    public double usage(int member) {
        return usage[member];
    }

    public double normShares(int member) {
        return normShares[member];
    }

    public double normUsage(int member) {
        return part(member, Tree.ROOT);
    }

    public double effectiveUsage(int member) {
        return effectiveUsage[member];
    }

    /** Its part of the usage of the account under which it competes. */
    public double partOfUsage(int member) {
        return part(member, tree.above(member));
    }

    /** Its part of the shares over its part of the usage, which is Fair Tree's LevelFS. */
    public double level(int member) {
        if (tree.followsParent(member)) {
            return Double.POSITIVE_INFINITY;
        }
        double shares = tree.partOfShares(member);
        return shares == 0 ? 0 : shares / partOfUsage(member);
    }

    /** From 0 to 1. Fair Tree has none for an account. */
    public double factor(int member) {
        return factor[member];
    }

    /** The factor that its jobs get. sshare shows another for a user with Fairshare=parent right under root. */
    public double factorForJobs(int member) {
        return algorithm != Algorithm.FAIR_TREE && tree.followsParent(member)
                ? factor[tree.above(member)]
                : factor[member];
    }

    /** For each user's association, one more than the number of those with a higher factor. */
    public int[] ranks() {
        double[] ascending = IntStream.range(0, tree.size())
                .filter(tree::isUser)
                .mapToDouble(this::factor)
                .sorted()
                .toArray();
        int[] ranks = new int[tree.size()];
        Arrays.setAll(
                ranks, member -> tree.isUser(member) ? 1 + ascending.length - countUpTo(ascending, factor[member]) : 0);
        return ranks;
    }

    private static int countUpTo(double[] ascending, double value) {
        int low = 0;
        for (int high = ascending.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private double part(int member, int account) {
        return usage[account] == 0 ? 0 : usage[member] / usage[account];
    }

    private static double withoutNoise(double sum) {
        return sum <= 0 || sum >= LARGEST_ROUNDED
                ? Math.max(0, sum)
                : Double.longBitsToDouble(
                        (Double.doubleToRawLongBits(sum) + (1L << (NOISE_BITS - 1))) & -(1L << NOISE_BITS));
    }
}
