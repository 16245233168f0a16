package io.sluice.kit.access;

import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.DatedTree;
import io.sluice.kit.db.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose runs a caller may see. Every list and total is made through one; only {@link Scopes} makes them. */
public final class Scope {
    static final Scope EVERYTHING = new Scope(true, null, Accounts.NONE, Set.of());

    private final boolean everything;
    private final @Nullable String user;
    private final Accounts accounts;
    private final Set<String> openClusters;

    Scope(boolean everything, @Nullable String user, Accounts accounts, Set<String> openClusters) {
        this.openClusters = openClusters;
        this.everything = everything;
        this.user = user;
        this.accounts = accounts;
    }

    /** Whether the caller sees everybody's runs in the account. */
    public boolean covers(String cluster, String account) {
        return everything || openClusters.contains(cluster) || accounts.contains(cluster, account);
    }

    /** Whether that is so on one cluster or, with null, on every cluster that has the account. */
    public boolean coversAllOf(String account, @Nullable String cluster, Clusters clusters) {
        List<String> names = cluster == null ? clusters.having(account) : List.of(cluster);
        return (names.isEmpty() ? List.of("") : names).stream().allMatch(name -> covers(name, account));
    }

    public boolean sees(String cluster, String account, String owner) {
        return covers(cluster, account) || owner.equals(user);
    }

    /** Whether the caller sees all that is this user's, in any account. */
    public boolean seesAllOf(String owner) {
        return everything || owner.equals(user);
    }

    /** The caller's Slurm user, and the accounts that they see whole on some cluster; empty if they see everything. */
    public Optional<Set<String>> names() {
        return everything
                ? Optional.empty()
                : Optional.of(Stream.of(
                                Stream.ofNullable(user),
                                accounts.everywhere().stream(),
                                accounts.byCluster().values().stream().flatMap(Set::stream))
                        .flatMap(names -> names)
                        .collect(Collectors.toSet()));
    }

    /** The same as {@link #sees}, on the columns {@code cluster}, {@code account} and {@code user_name}. */
    public Where where() {
        if (everything) {
            return new Where();
        }
        List<Object> values = new ArrayList<>(List.of(accounts.sqlValues()));
        String condition = Accounts.SQL;
        if (user != null) {
            condition += " or user_name = ?";
            values.add(user);
        }
        if (!openClusters.isEmpty()) {
            condition += " or cluster = any(?)";
            values.add(openClusters.toArray(String[]::new));
        }
        return new Where().and(condition, values.toArray());
    }

    /** For totals. An account that has moved away still counts for the time in which it lay below the caller's. */
    public Where where(DatedTree tree) {
        return everything ? where() : where().or(tree.movedWhileBelow(accounts::contains));
    }
}
