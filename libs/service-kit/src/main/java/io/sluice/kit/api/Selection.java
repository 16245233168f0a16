package io.sluice.kit.api;

import io.sluice.kit.access.Scope;
import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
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

    /** The caller's scope and these parameters. */
    public Where where(Scope scope, Clusters clusters) {
        Where where = scope.where()
                .andIf("cluster = ?", cluster)
                .andIf("user_name = ?", user)
                .andIf("partition = ?", partition)
                .andIf("qos = ?", qos);
        accounts(clusters).ifPresent(accounts -> where.and(Accounts.SQL, accounts.sqlValues()));
        return where;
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
