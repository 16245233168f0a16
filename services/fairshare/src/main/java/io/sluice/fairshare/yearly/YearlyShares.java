package io.sluice.fairshare.yearly;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Change;
import io.sluice.fairshare.tree.Tree;
import io.sluice.site.Site;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The shares that a site's policy gives at each level of one cluster's tree. A level without a rule, an ungraded user, and Fairshare=parent keep what they have. */
public final class YearlyShares {
    private static final int MAX_SCALE = 100;

    private final Site.SharePolicy policy;
    private final Tree tree;
    private final int year;
    private final Map<List<String>, Long> wanted = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    /** The year is that of the investments which count. */
    public YearlyShares(Site.SharePolicy policy, Tree tree, Map<String, Efficiency.Grade> grades, int year) {
        this.policy = policy;
        this.tree = tree;
        this.year = year;
        int[] depth = new int[tree.size()];
        int[] children = new int[tree.size()];
        Set<List<String>> following = new HashSet<>();
        for (int member = 1; member < depth.length; member++) {
            depth[member] = depth[tree.parent(member)] + 1;
            // A user's associations for several partitions follow each other.
            children[tree.parent(member)] += key(member).equals(key(member - 1)) ? 0 : 1;
            if (tree.followsParent(member)) {
                following.add(key(member));
            }
        }
        for (int member = 1; member < depth.length; member++) {
            Efficiency.Grade grade = grades.get(tree.get(member).user());
            Site.Level level = policy.levels().get(depth[member]);
            if (following.contains(key(member))) {
                continue;
            }
            if (tree.isUser(member) && grade != null) {
                wanted.put(key(member), 1L + grade.points());
            } else if (!tree.isUser(member) && level != null) {
                wanted.put(key(member), ofAccount(tree.get(member).account(), level, children[member]));
            }
        }
        fixParts();
        policy.investments().stream()
                .filter(one -> one.year() == year && !isFunded(one.account(), depth))
                .map(Site.Investment::account)
                .distinct()
                .forEach(
                        account -> notes.add(
                                "the investment of " + account
                                        + " does not count here: no such account with shares of its own is on a level that has a rule"));
    }

    /** Users of an account with the same shares come together, so that they share a command. */
    public List<Change> changes(AccountBook accounts) {
        return wanted.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<List<String>, Long> one) ->
                                one.getKey().get(0))
                        .thenComparing(one -> !one.getKey().get(1).isEmpty())
                        .thenComparing(Map.Entry::getValue))
                .flatMap(one -> accounts
                        .ensure(
                                Change.Kind.SET_SHARES,
                                one.getKey().get(0),
                                one.getKey().get(1),
                                one.getValue().toString())
                        .stream())
                .toList();
    }

    public List<String> notes() {
        return notes;
    }

    private boolean isFunded(String account, int[] depth) {
        int member = tree.place(account, "", "");
        return member > 0 && !tree.followsParent(member) && policy.levels().containsKey(depth[member]);
    }

    /** The funding score is floor(alpha x investment / (100 x months of depreciation)), over the year's investments together. */
    private long ofAccount(String account, Site.Level level, int children) {
        long score = floor(policy.investments().stream()
                .filter(one -> one.year() == year && one.account().equals(account))
                .map(one -> one.amount().divide(100L * one.months()))
                .reduce(BigFraction.ZERO, BigFraction::add)
                .multiply(level.alpha()));
        long base = level.base() + floor(level.perChild().multiply(children));
        if (score > 0) {
            notes.add(account + " has the funding score " + score + " for " + year);
        }
        return policy.multiplies() ? Math.multiplyExact(base, 1 + score) : base + score;
    }

    /** The other accounts under root keep their proportions. They are scaled up if whole numbers need that, and failing that a fixed part is rounded up. */
    private void fixParts() {
        Map<Integer, Integer> percents = new TreeMap<>();
        policy.fixedPercents().forEach((account, percent) -> {
            int member = tree.place(account, "", "");
            if (member > 0 && tree.above(member) == Tree.ROOT && !tree.followsParent(member)) {
                percents.put(member, percent);
            } else {
                notes.add("the part of " + account + " is not fixed here: no such account competes under root");
            }
        });
        int[] others = IntStream.of(tree.rivalsUnder(Tree.ROOT))
                .filter(member -> !tree.followsParent(member) && !percents.containsKey(member))
                .toArray();
        LongUnaryOperator rest = scale -> IntStream.of(others)
                .mapToLong(member -> shares(member) * (tree.isUser(member) ? 1 : scale))
                .sum();
        int left = 100 - percents.values().stream().mapToInt(Integer::intValue).sum();
        long scale = LongStream.rangeClosed(1, MAX_SCALE)
                .filter(times ->
                        percents.values().stream().allMatch(percent -> percent * rest.applyAsLong(times) % left == 0))
                .findFirst()
                .orElse(1);
        long sum = Math.max(1, rest.applyAsLong(scale));
        percents.forEach((member, percent) -> wanted.put(key(member), (percent * sum + left - 1) / left));
        IntStream.of(others)
                .filter(member -> scale > 1 && !tree.isUser(member))
                .forEach(member -> wanted.put(key(member), scale * shares(member)));
    }

    private long shares(int member) {
        return wanted.getOrDefault(
                key(member), requireNonNullElse(tree.get(member).shares(), 0L));
    }

    private List<String> key(int member) {
        return List.of(tree.get(member).account(), tree.get(member).user());
    }

    private static long floor(BigFraction value) {
        return value.bigDecimalValue(0, RoundingMode.FLOOR).longValueExact();
    }
}
