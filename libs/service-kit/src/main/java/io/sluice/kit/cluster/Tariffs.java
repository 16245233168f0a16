package io.sluice.kit.cluster;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Days;
import io.sluice.contracts.Terms;
import io.sluice.contracts.Topic;
import io.sluice.kit.Loops;
import io.sluice.kit.messaging.Broker;
import io.sluice.kit.messaging.TopicView;
import io.sluice.pricing.Cards;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Prices;
import io.sluice.pricing.Tariff;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the site charges, and where its accounts lay: from its file, Slurm, and the {@link Terms} that billing publishes. */
@Singleton
public class Tariffs {
    /** A result, for as long as the views hold the very objects that it was made from. */
    private record Made<T>(List<Object> sources, T result) {
        @SuppressWarnings("ReferenceEquality")
        boolean isFrom(List<Object> others) {
            return sources.size() == others.size()
                    && IntStream.range(0, others.size()).allMatch(i -> sources.get(i) == others.get(i));
        }
    }

    private final Site site;
    private final Days days;
    private final Clusters clusters;
    private final TopicView<Terms> view;
    private volatile @Nullable Made<Cards> cards;
    private volatile @Nullable Made<Lineage> lineage;

    Tariffs(Site site, Clusters clusters, Broker broker, Loops loops) {
        this.site = site;
        this.days = new Days(site.timezone());
        this.clusters = clusters;
        this.view = new TopicView<>(Topic.TERMS, broker, loops);
    }

    public Terms terms() {
        return view.values().getOrDefault(Terms.KEY, Terms.NONE);
    }

    /** Make one for each batch or request. */
    public Tariff tariff() {
        Terms terms = terms();
        return Tariff.of(days, cards(terms), terms.fixed(), weights());
    }

    /** Make one for each batch or request. */
    public Prices prices() {
        return prices(terms());
    }

    /** As they would be under these terms. */
    public Prices prices(Terms terms) {
        Cards all = cards(terms);
        return new Prices(all, Tariff.of(days, all, terms.fixed(), weights()), lineage(terms), terms);
    }

    /** Differs where any run's cost could. */
    public String fingerprint() {
        Prices prices = prices();
        List<Object> all = new ArrayList<>(List.of(prices));
        if (prices.dependsOnClass()) {
            List<Terms.OfAccount> set = terms().accounts().stream()
                    .filter(one -> one.field() == Terms.Field.CLASS || one.field() == Terms.Field.PARENT)
                    .toList();
            all.add(set);
            for (String cluster : clusters.names()) {
                Set<String> tops = Stream.concat(
                                set.stream().map(Terms.OfAccount::account), prices.lineage().moved(cluster).stream())
                        .collect(Collectors.toSet());
                clusters.tree(cluster).withAllBelow(tops).stream()
                        .sorted()
                        .forEach(account -> all.add(prices.lineage().paths(cluster, account)));
            }
        }
        return all.toString();
    }

    /** The account of a group, project or dataset: the last part of its name that is one, or else the very last. */
    public String accountOf(String owner) {
        List<String> parts = List.of(owner.toLowerCase(Locale.ROOT).split("/", -1));
        return parts.stream()
                .filter(part -> parts.size() > 1 && !clustersOf(part).isEmpty())
                .reduce((above, below) -> below)
                .orElse(parts.getLast());
    }

    /** Today's price of a unit, before any for a class or partition. What is wasted is valued at it. */
    public Site.@Nullable Price usualPrice() {
        return cards(terms()).on(today()).price();
    }

    public Lineage lineage() {
        return lineage(terms());
    }

    /** The clusters whose tree has the account, or had it. */
    public List<String> clustersOf(String account) {
        Lineage known = lineage();
        return clusters.names().stream()
                .filter(cluster -> clusters.tree(cluster).has(account) || known.hasHadParent(cluster, account))
                .toList();
    }

    /** Slurm's, today. */
    public List<Terms.PartitionWeights> weights() {
        return Tariff.weights(clusters.all(ClusterFact.Partitions.class), clusters.all(ClusterFact.Settings.class));
    }

    public Days days() {
        return days;
    }

    public int today() {
        return days.of(Instant.now().getEpochSecond());
    }

    /** Waits until the terms that were last published are known here. */
    public void catchUp() {
        view.catchUp();
    }

    private Cards cards(Terms terms) {
        Made<Cards> made = cards;
        if (made == null || !made.isFrom(List.of(terms))) {
            made = new Made<>(List.of(terms), new Cards(site, terms));
            cards = made;
        }
        return made.result();
    }

    private Lineage lineage(Terms terms) {
        Map<String, AccountTree> trees = new TreeMap<>();
        clusters.names().forEach(name -> trees.put(name, clusters.tree(name)));
        List<ClusterFact.Moves> moves = clusters.all(ClusterFact.Moves.class);
        List<Object> sources = Stream.of(List.of(terms), trees.values(), moves)
                .<Object>flatMap(Collection::stream)
                .toList();
        Made<Lineage> made = lineage;
        if (made == null || !made.isFrom(sources)) {
            made = new Made<>(
                    sources,
                    new Lineage(
                            (cluster, account) -> trees.getOrDefault(cluster, AccountTree.EMPTY)
                                    .parent(account),
                            moves,
                            terms.accounts(),
                            days));
            lineage = made;
        }
        return made.result();
    }
}
