package io.sluice.fairshare.tree;

import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Slurm's Fair Tree.
 *
 * <p>Among rivals, LevelFS = S / U, where S is one's part of their shares and U its part of their account's usage. S = 0
 * gives 0; otherwise U = 0 gives infinity, as does Fairshare=parent for a user. The tree is walked depth first by
 * descending LevelFS, users before equal accounts, then by name. Of N users, the first met gets N/N and the last 1/N. A
 * rival equal to the one before it is tied, an account passes that on to its first child, and a tied user shares the
 * last user's rank.
 */
final class FairTree {
    /** Where a transparent account sorts. It holds nobody, but as a first child it uses up a tie. */
    private static final double TRANSPARENT = 0xFFFF_FFFEL;

    /** Levels that are closer than this are compared as Slurm does, in numbers of 64 binary digits. */
    private static final double CLOSE = 1e-13;

    private static final int LONG_DOUBLE_BITS = 64;

    private final Standings standings;
    private final Tree tree;
    private final double[] levels;
    private final boolean[] tied;
    private final int[] open;
    private int waiting;

    private FairTree(Standings standings) {
        this.standings = standings;
        this.tree = standings.tree;
        this.levels = new double[tree.size()];
        this.tied = new boolean[tree.size()];
        this.open = new int[tree.size()];
    }

    static void fill(Standings standings) {
        new FairTree(standings).walk();
    }

    private void walk() {
        int met = 0;
        int rank = tree.users();
        enter(Tree.ROOT);
        while (waiting > 0) {
            int member = open[--waiting];
            if (tree.isUser(member)) {
                rank = tied[member] ? rank : tree.users() - met;
                standings.factor[member] = (double) rank / tree.users();
                met++;
            } else {
                enter(member);
            }
        }
    }

    private void enter(int account) {
        Integer[] rivals = IntStream.of(tree.rivalsUnder(account)).boxed().toArray(Integer[]::new);
        for (int member : rivals) {
            boolean follows = tree.followsParent(member);
            standings.normShares[member] = follows ? standings.normShares[account] : tree.partOfShares(member);
            standings.effectiveUsage[member] = standings.partOfUsage(member);
            levels[member] = follows && !tree.isUser(member) ? TRANSPARENT : standings.level(member);
        }
        Arrays.sort(rivals, this::inOrder);
        for (int i = rivals.length - 1; i >= 0; i--) {
            tied[rivals[i]] = i == 0 ? tied[account] : compareLevels(rivals[i], rivals[i - 1]) == 0;
            open[waiting++] = rivals[i];
        }
    }

    private int inOrder(int one, int other) {
        int byLevel = -compareLevels(one, other);
        if (byLevel != 0 || tree.isUser(one) != tree.isUser(other)) {
            return byLevel != 0 ? byLevel : Boolean.compare(tree.isUser(other), tree.isUser(one));
        }
        // Equal users get one rank in any order.
        return tree.isUser(one)
                ? 0
                : tree.get(one).account().compareTo(tree.get(other).account());
    }

    private int compareLevels(int one, int other) {
        boolean needsMoreDigits = Math.abs(levels[one] - levels[other]) < CLOSE * levels[one]
                && !tree.followsParent(one)
                && !tree.followsParent(other)
                && standings.usage[one] != standings.usage[other];
        return needsMoreDigits
                ? exactLevel(one).compareTo(exactLevel(other))
                : Double.compare(levels[one], levels[other]);
    }

    private BigFraction exactLevel(int member) {
        BigFraction used = longDouble(BigFraction.from(standings.usage[member])
                .divide(BigFraction.from(standings.usage[tree.above(member)])));
        return longDouble(BigFraction.from(tree.partOfShares(member)).divide(used));
    }

    /** The nearest number that C's long double has on x86. */
    private static BigFraction longDouble(BigFraction value) {
        BigFraction two = BigFraction.of(2);
        int exponent = value.getNumerator().bitLength() - value.getDenominator().bitLength();
        int digitsBeforePoint = exponent + (value.compareTo(two.pow(exponent)) >= 0 ? 1 : 0);
        BigFraction unit = two.pow(digitsBeforePoint - LONG_DOUBLE_BITS);
        return unit.multiply(
                value.divide(unit).bigDecimalValue(0, RoundingMode.HALF_EVEN).toBigInteger());
    }
}
