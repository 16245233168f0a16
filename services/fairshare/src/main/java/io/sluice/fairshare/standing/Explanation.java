package io.sluice.fairshare.standing;

import io.sluice.contracts.Association;
import io.sluice.fairshare.tree.Algorithm;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import io.sluice.kit.api.Shown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Why one association of a user has its factor.
 *
 * @param rank among {@code of} users' associations, where 1 is the best
 * @param decidedUnder the account within which it loses most; null if it loses nowhere
 * @param levels from root down
 * @param rivals who has used most under that account, as far as the caller may see
 */
public record Explanation(
        String cluster,
        String account,
        String user,
        @Nullable String partition,
        double fairShare,
        int rank,
        int of,
        @Nullable String decidedUnder,
        String summary,
        List<Level> levels,
        List<Rival> rivals) {
    private static final int MAX_RIVALS = 20;

    /**
     * One step from root to the user. The parts are null where the caller may not see them.
     *
     * @param usersAhead the associations with a higher factor whose path parts from the user's here
     */
    public record Level(
            String under,
            String name,
            @Nullable Double partOfShares,
            @Nullable Double partOfUsage,
            int usersAhead) {}

    /** An account or a user, with its parts of the shares and usage of the account above. */
    public record Rival(String name, boolean isUser, long rawUsage, double partOfShares, double partOfUsage) {}

    static Explanation of(String cluster, Standings standings, int user, IntPredicate isVisible) {
        Tree tree = standings.tree();
        List<Integer> path = new ArrayList<>();
        for (int member = user; member != Tree.ROOT; member = tree.above(member)) {
            path.add(0, member);
        }
        int[] ahead = new int[tree.size()];
        for (int member = tree.size() - 1; member > Tree.ROOT; member--) {
            ahead[member] += tree.isUser(member) && standings.factor(member) > standings.factor(user) ? 1 : 0;
            ahead[tree.above(member)] += ahead[member];
        }
        ToIntFunction<Integer> lostAt = member -> ahead[tree.above(member)] - ahead[member];
        // Fair Tree ranks level by level. The other algorithms mix the levels, and the one furthest over its share
        // weighs most.
        Optional<Integer> deciding = (standings.algorithm() == Algorithm.FAIR_TREE
                ? path.stream().filter(member -> lostAt.applyAsInt(member) > 0).max(Comparator.comparingInt(lostAt))
                : path.stream()
                        .filter(member -> standings.level(member) < 1)
                        .min(Comparator.comparingDouble(standings::level)));
        Function<Integer, Level> level = member -> new Level(
                tree.get(tree.above(member)).account(),
                name(tree, member),
                isVisible.test(member) ? Figures.six(tree.partOfShares(member)) : null,
                isVisible.test(member) ? Figures.six(standings.partOfUsage(member)) : null,
                lostAt.applyAsInt(member));
        Association one = tree.get(user);
        int rank = ahead[Tree.ROOT] + 1;
        String standing = String.format(
                Locale.ROOT,
                "%s in %s has the factor %.6f, and rank %d of %d. ",
                one.user(),
                one.account(),
                standings.factor(user),
                rank,
                tree.users());
        return new Explanation(
                cluster,
                one.account(),
                one.user(),
                Shown.text(one.partition()),
                Figures.six(standings.factor(user)),
                rank,
                tree.users(),
                deciding.map(level).map(Level::under).orElse(null),
                standing + deciding.map(level).map(Explanation::cause).orElse("No level of the tree holds it back."),
                path.stream().map(level).toList(),
                deciding.map(member -> rivals(standings, tree.above(member), isVisible))
                        .orElse(List.of()));
    }

    private static String cause(Level level) {
        return "That is decided under " + level.under() + ", where "
                + (level.partOfShares() == null || level.partOfUsage() == null
                        ? level.name() + " has used more for its shares than others"
                        : String.format(
                                Locale.ROOT,
                                "%s has %.1f %% of the shares and %.1f %% of the usage",
                                level.name(),
                                100 * level.partOfShares(),
                                100 * level.partOfUsage()))
                + (level.usersAhead() == 0 ? "." : "; that puts " + level.usersAhead() + " ahead.");
    }

    private static List<Rival> rivals(Standings standings, int account, IntPredicate isVisible) {
        Tree tree = standings.tree();
        return IntStream.of(tree.rivalsUnder(account))
                .filter(member -> isVisible.test(member) && (tree.isUser(member) || !tree.followsParent(member)))
                .boxed()
                .sorted(Comparator.comparingDouble(member -> -standings.usage(member)))
                .limit(MAX_RIVALS)
                .map(member -> new Rival(
                        name(tree, member),
                        tree.isUser(member),
                        (long) standings.usage(member),
                        Figures.six(tree.partOfShares(member)),
                        Figures.six(standings.partOfUsage(member))))
                .toList();
    }

    private static String name(Tree tree, int member) {
        return tree.isUser(member) ? tree.get(member).user() : tree.get(member).account();
    }
}
