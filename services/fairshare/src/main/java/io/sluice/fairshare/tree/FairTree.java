package io.sluice.fairshare.tree;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Association;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's Fair Tree.
 *
 * <p>Among siblings, LevelFS = S / U, where S is a sibling's part of their shares and U its part of the parent's usage.
 * S = 0 gives 0; otherwise U = 0 gives infinity. The tree is walked depth first by descending LevelFS, users before
 * equal accounts, then by name. Of N users, the first met gets FairShare N/N and the last 1/N. A sibling equal to the
 * one before it is tied, an account passes that on to its first child, and a tied user shares the last user's rank.
 *
 * <p>An account with Fairshare=parent is transparent: its children compete under the nearest ordinary account. A user
 * with Fairshare=parent has infinite LevelFS and adds no shares.
 */
public final class FairTree {
    /** Usage to count for a user in an account and partition. */
    public record Used(String account, String user, String partition, BigDecimal usage) {}

    private static final class Member {
        final Association association;
        final List<Member> children = new ArrayList<>();

        @Nullable
        Member parent;

        BigDecimal usage = BigDecimal.ZERO;
        double normShares;
        double effectiveUsage;
        double levelFs;
        int rank;

        Member(Association association) {
            this.association = association;
        }

        boolean isUser() {
            return !association.user().isEmpty();
        }

        boolean followsParent() {
            return association.shares() == null;
        }
    }

    private static final Comparator<Member> BY_NAME = Comparator.comparing((Member member) -> !member.isUser())
            .thenComparing(member -> member.association.account())
            .thenComparing(member -> member.association.user())
            .thenComparing(member -> member.association.partition());

    private static final MathContext PRECISION = MathContext.DECIMAL128;

    private final String cluster;
    private final Map<List<String>, Member> members = new HashMap<>();
    private final Member root;
    private int users;
    private int ranked;
    private int lastRank;

    private FairTree(String cluster, List<Association> associations) {
        this.cluster = cluster;
        associations.forEach(one -> members.put(List.of(one.account(), one.user(), one.partition()), new Member(one)));
        root = members.computeIfAbsent(
                List.of("root", "", ""), key -> new Member(new Association("root", "", "", "", 1L)));
        members.values().stream()
                .filter(member -> member != root)
                .sorted(BY_NAME)
                .forEach(member -> {
                    Association one = member.association;
                    Member parent =
                            members.getOrDefault(List.of(member.isUser() ? one.account() : one.parent(), "", ""), root);
                    parent.children.add(member);
                });
        adopt(root);
    }

    /** Every association, each account before what lies below it. */
    public static List<Share> shares(String cluster, List<Association> associations, List<Used> usage) {
        FairTree tree = new FairTree(cluster, associations);
        usage.forEach(tree::charge);
        tree.root.effectiveUsage = 1;
        tree.rank(tree.root, false);
        List<Share> shares = new ArrayList<>();
        tree.list(tree.root, shares);
        return shares;
    }

    /** Links only what root reaches, so a circle in damaged input cannot trap a walk. */
    private void adopt(Member account) {
        for (Member child : account.children) {
            child.parent = account;
            users += child.isUser() ? 1 : 0;
            adopt(child);
        }
    }

    /** Usage of an association that is gone stays with its account, as in Slurm. */
    private void charge(Used used) {
        Member member = Stream.of(
                        List.of(used.account(), used.user(), used.partition()),
                        List.of(used.account(), used.user(), ""),
                        List.of(used.account(), "", ""))
                .map(members::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(root);
        for (; member != null; member = member.parent) {
            member.usage = member.usage.add(used.usage(), PRECISION);
        }
    }

    private void rank(Member account, boolean accountIsTied) {
        List<Member> siblings = new ArrayList<>();
        gather(account, account, siblings);
        long allShares = siblings.stream()
                .mapToLong(member -> requireNonNullElse(member.association.shares(), 0L))
                .sum();
        siblings.forEach(member -> weigh(member, account, allShares));
        siblings.sort(
                Comparator.comparingDouble((Member member) -> -member.levelFs).thenComparing(BY_NAME));
        for (int i = 0; i < siblings.size(); i++) {
            Member member = siblings.get(i);
            boolean tied = i == 0 ? accountIsTied : member.levelFs == siblings.get(i - 1).levelFs;
            if (member.isUser()) {
                member.rank = tied && ranked > 0 ? lastRank : users - ranked;
                lastRank = member.rank;
                ranked++;
            } else {
                rank(member, tied);
            }
        }
    }

    /** Collects those who compete under an ordinary account. */
    private static void gather(Member from, Member account, List<Member> siblings) {
        for (Member child : from.children) {
            child.effectiveUsage = ratio(child.usage, account.usage);
            child.normShares = account.normShares;
            if (child.followsParent() && !child.isUser()) {
                gather(child, account, siblings);
            } else {
                siblings.add(child);
            }
        }
    }

    private static void weigh(Member member, Member account, long allShares) {
        Long shares = member.association.shares();
        if (shares == null) {
            member.levelFs = Double.POSITIVE_INFINITY;
        } else if (shares == 0) {
            member.normShares = 0;
            member.levelFs = 0;
        } else {
            member.normShares = (double) shares / allShares;
            // One division, so that equal ratios are equal doubles.
            member.levelFs = member.usage.signum() == 0
                    ? Double.POSITIVE_INFINITY
                    : ratio(
                            account.usage.multiply(BigDecimal.valueOf(shares)),
                            member.usage.multiply(BigDecimal.valueOf(allShares)));
        }
    }

    private void list(Member member, List<Share> shares) {
        Association one = member.association;
        boolean isRoot = member == root;
        shares.add(new Share(
                cluster,
                one.account(),
                one.parent().isEmpty() ? null : one.parent(),
                member.isUser() ? one.user() : null,
                one.partition().isEmpty() ? null : one.partition(),
                isRoot ? null : one.shares(),
                shown(member.normShares),
                member.usage.longValue(),
                isRoot ? null : shown(ratio(member.usage, root.usage)),
                shown(member.effectiveUsage),
                isRoot || member.followsParent() ? null : shown(member.levelFs),
                member.isUser() ? shown((double) member.rank / users) : null));
        member.children.forEach(child -> list(child, shares));
    }

    private static double ratio(BigDecimal part, BigDecimal whole) {
        return whole.signum() == 0 || part.signum() == 0
                ? 0
                : part.divide(whole, PRECISION).doubleValue();
    }

    /** To sshare's six decimals. */
    private static double shown(double value) {
        return value > 1e12 ? value : Math.rint(value * 1e6) / 1e6;
    }
}
