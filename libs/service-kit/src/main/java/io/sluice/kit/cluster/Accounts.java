package io.sluice.kit.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A set of accounts. Each cluster has its own tree, so the same name can be inside it on one and outside on another. */
public record Accounts(Set<String> everywhere, Map<String, Set<String>> byCluster) {
    /** The condition on the columns {@code cluster} and {@code account}. Its first half is there for the index. */
    public static final String SQL = "account = any(?) and (account = any(?)"
            + " or (cluster, account) in (select * from unnest(?::text[], ?::text[])))";

    public static final Accounts NONE = new Accounts(Set.of(), Map.of());

    public boolean contains(String cluster, String account) {
        return everywhere.contains(account)
                || byCluster.getOrDefault(cluster, Set.of()).contains(account);
    }

    /** The values for {@link #SQL}. */
    public Object[] sqlValues() {
        List<String> clusters = new ArrayList<>();
        List<String> accounts = new ArrayList<>();
        byCluster.forEach((cluster, names) -> names.forEach(name -> {
            clusters.add(cluster);
            accounts.add(name);
        }));
        return new Object[] {
            Stream.concat(everywhere.stream(), accounts.stream()).toArray(String[]::new),
            everywhere.toArray(String[]::new),
            clusters.toArray(String[]::new),
            accounts.toArray(String[]::new)
        };
    }
}
