package io.sluice.kit.access;

import io.quarkus.security.identity.SecurityIdentity;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Role;
import io.sluice.kit.api.Problem;
import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Where;
import jakarta.inject.Singleton;
import jakarta.json.JsonString;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the caller of the current request sees: an admin everything, finance all charges, and anybody their own
 * runs, the accounts that they coordinate in Slurm or were granted, and all below those.
 */
@Singleton
public class Scopes {
    private final SecurityIdentity identity;
    private final JsonWebToken token;
    private final Clusters clusters;

    Scopes(SecurityIdentity identity, JsonWebToken token, Clusters clusters) {
        this.identity = identity;
        this.token = token;
        this.clusters = clusters;
    }

    public Scope forCharges() {
        return identity.hasRole(Role.FINANCE) ? Scope.EVERYTHING : forRuns();
    }

    /** For runs and all that follows from them: usage and violations. */
    public Scope forRuns() {
        return scope(Set.of());
    }

    /** For the efficiencies in a list of charges. Finance with no runs of its own sees none, and is not refused. */
    public Scope forRunsBesideCharges() {
        boolean isMatched = seesEverything()
                || slurmUser().isPresent()
                || claim(Role.SLURM_ACCOUNTS).findAny().isPresent();
        return isMatched ? forRuns() : new Scope(false, null, Accounts.NONE, Set.of());
    }

    /** For the jobs that wait or run now. Everybody sees them all where PrivateData is known to allow that. */
    public Scope forQueue() {
        return scope(publicFor("jobs"));
    }

    /** Likewise for the rows of sshare. */
    public Scope forFairshare() {
        return scope(publicFor("usage"));
    }

    /** The clusters with nodes, or the one that is asked for, but for those whose PrivateData is known to hide them from the caller. */
    public List<String> forNodes(@Nullable String asked) {
        Predicate<String> isVisible = forNodes();
        return clusters.withNodes(asked).stream().filter(isVisible).toList();
    }

    /** Whether the caller sees a cluster's nodes. */
    public Predicate<String> forNodes() {
        forRuns();
        return name -> seesEverything() || clusters.isPublic(name, "nodes").orElse(true);
    }

    /** The accounts in which the caller's Slurm user can run jobs, and all above those. Their budgets' state is the caller's business. */
    public Accounts forOwnBudgets() {
        forRuns();
        Optional<String> user = slurmUser();
        return new Accounts(
                Set.of(),
                clusters.names().stream()
                        .collect(Collectors.toMap(
                                cluster -> cluster,
                                cluster -> clusters.fact(cluster, ClusterFact.Associations.class).stream()
                                        .flatMap(tree -> tree.associations().stream())
                                        .filter(one ->
                                                user.filter(one.user()::equals).isPresent())
                                        .flatMap(one -> clusters.tree(cluster).withAllAbove(one.account()).stream())
                                        .collect(Collectors.toSet()))));
    }

    /** For the audit log, as a condition on its column {@code service}. */
    public Where forAudit() {
        return identity.hasRole(Role.ADMIN)
                ? new Where()
                : new Where().and("service = 'billing' and ?", identity.hasRole(Role.FINANCE));
    }

    public boolean isAdmin() {
        return identity.hasRole(Role.ADMIN);
    }

    /** The caller's name in Keycloak. */
    public String login() {
        return identity.getPrincipal().getName();
    }

    public Optional<String> slurmUser() {
        return claim(Role.SLURM_USER).findFirst();
    }

    /** Those of people. */
    public List<String> roles() {
        return Role.OF_PEOPLE.stream().filter(identity::hasRole).toList();
    }

    /** The accounts that the caller was granted or coordinates on any cluster, without those below. */
    public List<String> ownAccounts() {
        String user = slurmUser().orElse(null);
        return Stream.concat(
                        claim(Role.SLURM_ACCOUNTS),
                        clusters.names().stream().flatMap(cluster -> coordinated(cluster, user).stream()))
                .distinct()
                .sorted()
                .toList();
    }

    private Set<String> publicFor(String kind) {
        return clusters.names().stream()
                .filter(cluster -> clusters.isPublic(cluster, kind).orElse(false))
                .collect(Collectors.toSet());
    }

    /** A service, which can export all runs as it is, reads for scheduled reports. It may change nothing. */
    private boolean seesEverything() {
        return identity.hasRole(Role.ADMIN) || identity.hasRole(Role.SERVICE);
    }

    private Scope scope(Set<String> openClusters) {
        if (seesEverything()) {
            return Scope.EVERYTHING;
        }
        if (roles().isEmpty()) {
            throw Problem.forbidden("this login has no role; an admin gives one with 'sluice users grant'");
        }
        String user = slurmUser().orElse(null);
        Set<String> granted = claim(Role.SLURM_ACCOUNTS).collect(Collectors.toSet());
        if (user == null && granted.isEmpty()) {
            throw Problem.forbidden("this login is not matched to a Slurm user or account, so it sees no runs;"
                    + " an admin matches it with 'sluice users grant'");
        }
        return new Scope(false, user, clusters.below(granted, cluster -> coordinated(cluster, user)), openClusters);
    }

    private Set<String> coordinated(String cluster, @Nullable String user) {
        return clusters.fact(cluster, ClusterFact.Coordinators.class).stream()
                .flatMap(coordinators -> coordinators.usersByAccount().entrySet().stream())
                .filter(account -> user != null && account.getValue().contains(user))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private Stream<String> claim(String name) {
        Object claim = token.getClaim(name);
        return (claim instanceof Collection<?> many ? many.stream() : Stream.ofNullable(claim))
                .map(value -> value instanceof JsonString text ? text.getString() : value.toString())
                .filter(value -> !value.isBlank());
    }
}
