package io.sluice.formats;

import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.formats.grammar.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Gathers associations, and passes on the whole tree of each cluster. slurmdbd lists those of all its clusters together. */
public final class AccountTrees {

    /** The shares that stand for Fairshare=parent. */
    private static final long PARENT = Integer.MAX_VALUE;

    private final Map<String, List<Association>> byCluster = new TreeMap<>();

    private final Map<String, SortedMap<String, String>> defaultAccounts = new HashMap<>();

    /** A parent counts only for an account. */
    public void add(String cluster, Association association) {
        byCluster
                .computeIfAbsent(cluster, name -> new ArrayList<>())
                .add((association.isUser() ? association.withParent("") : association)
                        .withShares(Objects.equals(association.shares(), PARENT) ? null : association.shares()));
    }

    public void addDefault(String cluster, String user, String account) {
        defaultAccounts.computeIfAbsent(cluster, name -> new TreeMap<>()).put(user, account);
    }

    /** Reads a number of shares, or "parent". */
    public static long shares(String text) {
        return text.equalsIgnoreCase(Association.PARENT) ? PARENT : Counts.whole(text);
    }

    public void passOn(Intake intake) {
        String wanted = intake.options().cluster();
        // A saved tree of one cluster can be imported under another name.
        boolean renamed = intake.seenAt() == null && byCluster.size() == 1;
        if (wanted != null && !byCluster.isEmpty() && !byCluster.containsKey(wanted) && !renamed) {
            throw new FormatException("the associations are those of " + byCluster.keySet() + ", not of " + wanted);
        }
        byCluster.forEach((name, associations) -> {
            if (wanted == null || wanted.equals(name) || renamed) {
                String cluster = intake.cluster(name);
                associations.replaceAll(one -> one.isUser() || !one.parent().isEmpty()
                        ? one
                        : one.withParent(intake.findings()
                                .parentOf(cluster, one.account())
                                .orElse("")));
                if (!isWhole(associations)) {
                    intake.lacks("the file lacks the parents of accounts, or a part of the tree; export it with: "
                            + Exports.ASSOCIATIONS);
                }
                intake.findings()
                        .fact(new ClusterFact.Associations(
                                cluster,
                                associations.stream()
                                        .distinct()
                                        .sorted(Comparator.comparing(Association::account)
                                                .thenComparing(Association::user)
                                                .thenComparing(Association::partition))
                                        .toList()));
                Optional.ofNullable(defaultAccounts.get(name))
                        .ifPresent(byUser -> intake.findings().fact(new ClusterFact.DefaultAccounts(cluster, byUser)));
            }
        });
    }

    /** A part would replace the whole, and give everybody wrong shares. */
    private static boolean isWhole(List<Association> associations) {
        Set<String> accounts = associations.stream()
                .filter(one -> one.user().isEmpty())
                .map(Association::account)
                .collect(Collectors.toSet());
        return associations.stream()
                .allMatch(one -> one.user().isEmpty()
                        ? one.account().equals(Association.ROOT) || accounts.contains(one.parent())
                        : accounts.contains(one.account()));
    }
}
