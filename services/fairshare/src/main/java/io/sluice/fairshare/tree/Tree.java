package io.sluice.fairshare.tree;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Association;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's associations, each known by its place. Root is 0, and an account comes before its users, and they before its
 * accounts, each by name.
 *
 * <p>An account with Fairshare=parent is transparent: its children compete under the nearest ordinary account above.
 */
public final class Tree {
    public static final int ROOT = 0;

    private static final int[] NOBODY = {};
    private static final Comparator<Association> BY_NAME = Comparator.comparing((Association one) -> !one.isUser())
            .thenComparing(Association::account)
            .thenComparing(Association::user)
            .thenComparing(Association::partition);

    private record Key(String account, String user, String partition) {
        /** Numbered names would collide under a record's own hash. */
        @Override
        public int hashCode() {
            return (account.hashCode() * 0x9E3779B9 + user.hashCode()) * 31 + partition.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && account.equals(key.account)
                    && user.equals(key.user)
                    && partition.equals(key.partition);
        }
    }

    private final List<Association> members;
    private final Map<Key, Integer> places;
    private final int[] parent;
    private final int[] above;
    private final int[][] rivals;
    private final long[] shares;
    private final long[] sharesBelow;
    private final boolean[] isUser;
    private int users;

    /** Only what root reaches is kept, so a circle in damaged input cannot trap a walk. */
    public Tree(List<Association> associations) {
        int most = associations.size() + 1;
        this.members = new ArrayList<>(most);
        this.places = new HashMap<>(2 * most);
        this.parent = new int[most];
        this.above = new int[most];
        this.shares = new long[most];
        this.sharesBelow = new long[most];
        this.isUser = new boolean[most];
        list(associations);
        this.rivals = groupRivals();
    }

    public int size() {
        return members.size();
    }

    /** How many of the associations are users'. */
    public int users() {
        return users;
    }

    public Association get(int member) {
        return members.get(member);
    }

    public boolean isUser(int member) {
        return isUser[member];
    }

    public boolean followsParent(int member) {
        return shares[member] < 0;
    }

    public int parent(int member) {
        return parent[member];
    }

    /** The account under which it competes. */
    public int above(int member) {
        return above[member];
    }

    /** Those that compete under an account, and the transparent accounts between. Do not change the array. */
    public int[] rivalsUnder(int account) {
        return rivals[account];
    }

    /** Its part of the shares of those that it competes with. */
    public double partOfShares(int member) {
        return shares[member] <= 0 ? 0 : (double) shares[member] / sharesBelow[above[member]];
    }

    public boolean hasSharesUnder(int account) {
        return sharesBelow[account] > 0;
    }

    /** Negative if there is no such association. */
    public int place(String account, String user, String partition) {
        return places.getOrDefault(new Key(account, user, partition), -1);
    }

    public int place(Association one) {
        return place(one.account(), one.user(), one.partition());
    }

    /** The association of a job. One that is gone leaves its usage with its account, as in Slurm, or else with root. */
    public int chargedFor(String account, String user, String partition) {
        int member = place(account, user, "");
        int own = partition.isEmpty() ? -1 : place(account, user, partition);
        return own >= 0 ? own : member >= 0 ? member : Math.max(ROOT, place(account, "", ""));
    }

    /** For each of another tree's associations, the one here that has its usage: itself, or the nearest account above that is left. */
    public int[] heirsOf(Tree before) {
        int[] heirs = new int[before.size()];
        for (int member = 1; member < heirs.length; member++) {
            int own = place(before.get(member));
            heirs[member] = own >= 0 ? own : heirs[before.parent(member)];
        }
        return heirs;
    }

    private void list(List<Association> associations) {
        Association root = Association.ofAccount(Association.ROOT, "", 1L);
        Map<String, List<Association>> children = new HashMap<>();
        for (Association one : associations) {
            if (!one.isUser() && one.account().equals(Association.ROOT)) {
                root = one.withShares(1L);
            } else {
                children.computeIfAbsent(one.isUser() ? one.account() : one.parent(), name -> new ArrayList<>())
                        .add(one);
            }
        }
        Deque<Map.Entry<Association, Integer>> open = new ArrayDeque<>(List.of(Map.entry(root, ROOT)));
        while (!open.isEmpty()) {
            Map.Entry<Association, Integer> next = open.pop();
            Association one = next.getKey();
            int place = add(one, next.getValue());
            List<Association> below = one.isUser() ? null : children.remove(one.account());
            if (below != null) {
                below.sort(BY_NAME);
                for (int i = below.size() - 1; i >= 0; i--) {
                    open.push(Map.entry(below.get(i), place));
                }
            }
        }
    }

    private int add(Association one, int under) {
        int place = members.size();
        members.add(one);
        places.put(new Key(one.account(), one.user(), one.partition()), place);
        parent[place] = under;
        shares[place] = requireNonNullElse(one.shares(), -1L);
        above[place] = followsParent(under) ? above[under] : under;
        sharesBelow[above[place]] += place == ROOT ? 0 : Math.max(0, shares[place]);
        isUser[place] = one.isUser();
        users += one.isUser() ? 1 : 0;
        return place;
    }

    private int[][] groupRivals() {
        int[] left = new int[size()];
        for (int member = 1; member < size(); member++) {
            left[above[member]]++;
        }
        int[][] grouped = new int[size()][];
        Arrays.setAll(grouped, account -> left[account] == 0 ? NOBODY : new int[left[account]]);
        for (int member = size() - 1; member > ROOT; member--) {
            grouped[above[member]][--left[above[member]]] = member;
        }
        return grouped;
    }
}
