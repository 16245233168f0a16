package io.sluice.billing.invoice;

import static java.util.Objects.requireNonNull;

import io.sluice.billing.charges.Charges;
import io.sluice.billing.charges.StoredBytes;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Days;
import io.sluice.contracts.Run;
import io.sluice.kit.cluster.Clusters;
import io.sluice.pricing.Cards;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds where a month's data may be incomplete. A day is whole if slurmdbd was read for it or, before Sluice followed the cluster, if any run began on it. */
@Singleton
class Gaps {
    private final Site site;
    private final Clusters clusters;
    private final Days days;

    Gaps(Site site, Clusters clusters) {
        this.site = site;
        this.clusters = clusters;
        this.days = new Days(site.timezone());
    }

    /** From one day to before another. A cluster counts if it is followed, or ran anything from a month earlier on. */
    List<String> of(Charges charges, int from, int to) {
        Map<String, Set<Integer>> busy =
                new TreeMap<>(charges.days(Charges.during(from - 31L, to).and("runs > 0")));
        site.clusters().stream()
                .filter(Site.Cluster::isFollowed)
                .forEach(cluster -> busy.putIfAbsent(cluster.name(), Set.of()));
        List<String> gaps = new ArrayList<>();
        busy.forEach((cluster, withRuns) -> {
            Optional<ClusterFact.Coverage> read = clusters.fact(cluster, ClusterFact.Coverage.class)
                    .filter(any ->
                            site.cluster(cluster).filter(Site.Cluster::isPolled).isPresent());
            Map<Boolean, List<Integer>> byIsUnread = IntStream.range(from, to)
                    .boxed()
                    .collect(Collectors.partitioningBy(
                            day -> read.filter(coverage -> days.startOf(day + 1) > coverage.until())
                                    .isPresent()));
            gap(
                            "no run of " + cluster + " began on ",
                            requireNonNull(byIsUnread.get(false)).stream()
                                    .filter(day -> !withRuns.contains(day)
                                            && read.filter(coverage -> days.startOf(day) >= coverage.since())
                                                    .isEmpty())
                                    .toList())
                    .ifPresent(gaps::add);
            gap("slurmdbd of " + cluster + " has not been read for ", requireNonNull(byIsUnread.get(true)))
                    .ifPresent(gaps::add);
        });
        for (String cluster : busy.keySet()) {
            List<String> runaways = charges.running(cluster).stream()
                    .filter(run -> run.overdue() && days.of(run) < to)
                    .map(Run::job)
                    .toList();
            if (!runaways.isEmpty()) {
                gaps.add("the end is missing of " + runaways.size() + " jobs of " + cluster + ", such as "
                        + runaways.get(0) + ", which are charged long past their time limits");
            }
        }
        Cards cards = charges.prices().cards();
        IntStream.range(from, to)
                .mapToObj(cards::on)
                .flatMap(card -> card.storage().stream())
                .distinct()
                .forEach(priced -> gap(
                                "the file system " + priced.filesystem() + " has no listing for ",
                                StoredBytes.missingDays(charges.sql(), priced, from, to).stream()
                                        .filter(day -> cards.on(day).storage().contains(priced))
                                        .toList())
                        .ifPresent(gaps::add));
        return gaps;
    }

    /** With neighbouring days as ranges. */
    private static Optional<String> gap(String words, List<Integer> missing) {
        Set<Integer> all = Set.copyOf(missing);
        return missing.stream()
                .filter(day -> !all.contains(day - 1))
                .map(first -> {
                    int last = IntStream.iterate(first, day -> day + 1)
                            .filter(day -> !all.contains(day + 1))
                            .findFirst()
                            .orElseThrow();
                    return LocalDate.ofEpochDay(first) + (last == first ? "" : " to " + LocalDate.ofEpochDay(last));
                })
                .reduce((left, right) -> left + ", " + right)
                .map(ranges -> words + ranges);
    }
}
