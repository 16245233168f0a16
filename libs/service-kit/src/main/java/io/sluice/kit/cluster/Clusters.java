package io.sluice.kit.cluster;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import io.sluice.kit.api.Problem;
import io.sluice.kit.messaging.Broker;
import io.sluice.kit.messaging.Changes;
import io.sluice.kit.messaging.TopicView;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of each cluster's nodes, partitions, accounts and QOS. */
@Singleton
public class Clusters {
    private record IndexedTree(ClusterFact.Associations source, AccountTree tree) {}

    private final TopicView<ClusterFact> view;
    private final Changes changes;
    private final Map<String, IndexedTree> trees = new ConcurrentHashMap<>();

    Clusters(Broker broker, Changes changes, Loops loops) {
        this.changes = changes;
        this.view = new TopicView<>(Topic.CLUSTERS, broker, loops);
    }

    /** From now on, announces these kinds of answers whenever this JVM learns of a change to such a fact. */
    public void announceOn(Class<? extends ClusterFact> type, String... kinds) {
        view.onChange(fact -> {
            if (type.isInstance(fact)) {
                changes.announce(List.of(kinds));
            }
        });
    }

    /** The clusters with any fact, by name. */
    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (SortedMap<String, ClusterFact> rest = view.values(); !rest.isEmpty(); ) {
            String name = rest.firstKey().substring(0, rest.firstKey().indexOf('/'));
            names.add(name);
            rest = rest.tailMap(name + (char) ('/' + 1));
        }
        return names;
    }

    /** The clusters with nodes, or the one that is asked for. Throws a {@link Problem} if there is none. */
    public List<String> withNodes(@Nullable String asked) {
        List<String> known = names().stream()
                .filter(name ->
                        (asked == null || asked.equals(name)) && !nodes(name).isEmpty())
                .toList();
        if (known.isEmpty()) {
            throw Problem.notFound("no nodes of " + requireNonNullElse(asked, "any cluster")
                    + " are known; follow it, or import what 'scontrol -a -d show nodes' prints");
        }
        return known;
    }

    /** A kind of fact that a cluster has once. */
    public <T extends ClusterFact> Optional<T> fact(String cluster, Class<T> kind) {
        return fact(ClusterFact.key(cluster, kind)).map(kind::cast);
    }

    public Optional<ClusterFact> fact(String key) {
        return Optional.ofNullable(view.values().get(key));
    }

    /** Such a fact of every cluster that has it. */
    public <T extends ClusterFact> List<T> all(Class<T> kind) {
        return names().stream().flatMap(name -> fact(name, kind).stream()).toList();
    }

    public List<ClusterFact.Node> nodes(String cluster) {
        String prefix = ClusterFact.key(cluster, ClusterFact.Node.class) + "/";
        return view.values().subMap(prefix, prefix + Character.MAX_VALUE).values().stream()
                .map(ClusterFact.Node.class::cast)
                .toList();
    }

    /** By name; empty if they are not known. */
    public Map<String, Partition> partitions(String cluster) {
        return fact(cluster, ClusterFact.Partitions.class)
                .<Map<String, Partition>>map(ClusterFact.Partitions::byName)
                .orElse(Map.of());
    }

    /** A copy on which changes can be tried; empty if the associations are not known. */
    public Optional<AccountBook> accounts(String cluster) {
        return AccountBook.of(Stream.<ClusterFact>concat(
                        fact(cluster, ClusterFact.Associations.class).stream(),
                        fact(cluster, ClusterFact.DefaultAccounts.class).stream())
                .toList());
    }

    /** Whether no recent poll vouches for the cluster's facts. */
    public boolean isStale(String cluster) {
        return fact(cluster, ClusterFact.Poll.class)
                .map(poll -> poll.staleAt(Instant.now()))
                .orElse(true);
    }

    /** Tells the runs that have vanished. Make one for each request. */
    public Presence presence() {
        return new Presence(this);
    }

    /** Whether PrivateData is known to let everybody see a kind of data: jobs, nodes or usage. */
    public Optional<Boolean> isPublic(String cluster, String kind) {
        return fact(cluster, ClusterFact.Settings.class)
                .map(settings -> !settings.privateData().contains(kind));
    }

    /** Empty if the cluster's associations are not known. */
    @SuppressWarnings("ReferenceEquality") // the view replaces the object exactly when the tree changes
    public AccountTree tree(String cluster) {
        return fact(cluster, ClusterFact.Associations.class)
                .map(source -> trees.compute(
                        cluster,
                        (name, known) -> known != null && known.source() == source
                                ? known
                                : new IndexedTree(source, new AccountTree(source.associations()))))
                .map(IndexedTree::tree)
                .orElse(AccountTree.EMPTY);
    }

    /** The clusters whose tree has the account today. */
    public List<String> having(String account) {
        return names().stream().filter(cluster -> tree(cluster).has(account)).toList();
    }

    /** These accounts, on any cluster, and all below them. */
    public Accounts below(Set<String> accounts) {
        return below(accounts, cluster -> Set.of());
    }

    /** The accounts of {@code everywhere} on any cluster, those of {@code onCluster} there, and all below them. */
    public Accounts below(Set<String> everywhere, Function<String, Set<String>> onCluster) {
        Map<String, Set<String>> byCluster = new HashMap<>();
        for (String cluster : names()) {
            Set<String> tops = new HashSet<>(everywhere);
            tops.addAll(onCluster.apply(cluster));
            byCluster.put(cluster, tree(cluster).withAllBelow(tops));
        }
        return new Accounts(everywhere, byCluster);
    }

    /** Waits until every fact published so far is known here. */
    public void catchUp() {
        view.catchUp();
    }
}
