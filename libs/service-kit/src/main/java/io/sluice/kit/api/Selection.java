package io.sluice.kit.api;

import io.sluice.kit.access.Scope;
import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.DatedTree;
import io.sluice.kit.db.Where;
import jakarta.ws.rs.QueryParam;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The query parameters that choose runs by whose and where they are. */
public class Selection {
    @QueryParam("cluster")
    @Nullable
    String cluster;

    @Parameter(description = "The account and all below it")
    @QueryParam("account")
    @Nullable
    String account;

    @QueryParam("user")
    @Nullable
    String user;

    @QueryParam("partition")
    @Nullable
    String partition;

    @QueryParam("qos")
    @Nullable
    String qos;

    public @Nullable String cluster() {
        return cluster;
    }

    public @Nullable String account() {
        return account;
    }

    /** Whether it names no user, partition or QOS. */
    public boolean isOfWholeAccounts() {
        return user == null && partition == null && qos == null;
    }

    /** The caller's scope and these parameters. */
    public Where where(Scope scope, Clusters clusters) {
        Where where = narrowed(scope.where());
        accounts(clusters).ifPresent(accounts -> where.and(Accounts.SQL, accounts.sqlValues()));
        return where;
    }

    /** The same by the tree as it was, for totals of the past. */
    public Where dated(Scope scope, DatedTree tree) {
        Where where = narrowed(scope.where(tree));
        return account == null ? where : where.and(tree.below(account));
    }

    private Where narrowed(Where where) {
        return where.andIf("cluster = ?", cluster)
                .andIf("user_name = ?", user)
                .andIf("partition = ?", partition)
                .andIf("qos = ?", qos);
    }

    /** These parameters, for what is not in a table. */
    public interface Sieve {
        boolean passes(String cluster, String account, String user, String partition, String qos);
    }

    public Sieve sieve(Clusters clusters) {
        Optional<Accounts> below = accounts(clusters);
        return (itsCluster, itsAccount, itsUser, itsPartition, itsQos) ->
                (cluster == null || cluster.equals(itsCluster))
                        && (user == null || user.equals(itsUser))
                        && (partition == null || partition.equals(itsPartition))
                        && (qos == null || qos.equals(itsQos))
                        && below.map(accounts -> accounts.contains(itsCluster, itsAccount))
                                .orElse(true);
    }

    public Optional<Accounts> accounts(Clusters clusters) {
        return Optional.ofNullable(account).map(name -> clusters.below(Set.of(name)));
    }
}
