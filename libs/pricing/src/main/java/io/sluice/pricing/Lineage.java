package io.sluice.pricing;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Days;
import io.sluice.contracts.Terms;
import io.sluice.site.AccountClass;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where each account lay on each day, and what was set for it. Slurm's moves count from the day on which they were seen. A
 * parent that an admin sets counts from its date until the next move, on every cluster. Thread-safe.
 */
public final class Lineage {
    /** Today's parent, in Slurm. */
    public interface Parents {
        Optional<String> of(String cluster, String account);
    }

    /** Whom an account's charges are invoiced to. The last two are empty if they are not set. */
    public record BillTo(String payer, String costCentre, String grant) {}

    private record Place(String cluster, String account) {}

    private record Setting(String account, Terms.Field field) {}

    private static final NavigableMap<Integer, String> NEVER = Collections.emptyNavigableMap();

    private final Parents today;
    private final Map<Place, NavigableMap<Integer, String>> formerParentsByEnd = new HashMap<>();
    private final Map<Setting, NavigableMap<Integer, String>> settings = new HashMap<>();
    private final NavigableSet<Integer> moveDays = new TreeSet<>();
    private final Map<Place, NavigableMap<Integer, List<String>>> paths = new ConcurrentHashMap<>();

    public Lineage(Parents today, List<ClusterFact.Moves> moves, List<Terms.OfAccount> set, Days days) {
        this.today = today;
        for (ClusterFact.Moves cluster : moves) {
            for (ClusterFact.Move move : cluster.moves()) {
                formerParentsByEnd
                        .computeIfAbsent(new Place(cluster.cluster(), move.account()), place -> new TreeMap<>())
                        .putIfAbsent(days.of(move.at()), move.formerParent());
                moveDays.add(days.of(move.at()));
            }
        }
        for (Terms.OfAccount one : set) {
            settings.computeIfAbsent(new Setting(one.account(), one.field()), key -> new TreeMap<>())
                    .put(one.from(), one.value());
            if (one.field() == Terms.Field.PARENT) {
                moveDays.add(one.from());
            }
        }
    }

    /** The account, its parent, and so on up. */
    public List<String> path(String cluster, String account, int day) {
        return requireNonNull(paths(cluster, account).floorEntry(day)).getValue();
    }

    /** By the day from which each holds; the first is from {@link Integer#MIN_VALUE}. */
    public NavigableMap<Integer, List<String>> paths(String cluster, String account) {
        return paths.computeIfAbsent(new Place(cluster, account), this::trace);
    }

    /** The days on which any account's parent changes. */
    public NavigableSet<Integer> moveDays() {
        return Collections.unmodifiableNavigableSet(moveDays);
    }

    /** The accounts whose parent has not always been the one that the cluster has today. */
    public Set<String> moved(String cluster) {
        return Stream.concat(
                        formerParentsByEnd.keySet().stream()
                                .filter(place -> place.cluster().equals(cluster))
                                .map(Place::account),
                        settings.keySet().stream()
                                .filter(setting -> setting.field() == Terms.Field.PARENT)
                                .map(Setting::account))
                .collect(Collectors.toSet());
    }

    /** Whether Slurm has moved or removed the account. */
    public boolean hasHadParent(String cluster, String account) {
        return !former(cluster, account).isEmpty();
    }

    /** Internal, unless the account or one above it has another. */
    public AccountClass accountClass(String cluster, String account, int day) {
        String label = nearest(path(cluster, account, day), Terms.Field.CLASS, day);
        return label.isEmpty()
                ? AccountClass.INTERNAL
                : AccountClass.KIND.parser().apply(label);
    }

    /** The nearest payer at or above the account. A cost centre or grant from above the payer's account is another payer's. */
    public Optional<BillTo> billTo(String cluster, String account, int day) {
        List<String> path = path(cluster, account, day);
        for (int level = 0; level < path.size(); level++) {
            List<String> own = path.subList(0, level + 1);
            String payer = value(path.get(level), Terms.Field.PAYER, day);
            if (!payer.isEmpty()) {
                return payer.equals(Terms.OfAccount.NO_PAYER)
                        ? Optional.empty()
                        : Optional.of(new BillTo(
                                payer,
                                nearest(own, Terms.Field.COST_CENTRE, day),
                                nearest(own, Terms.Field.GRANT, day)));
            }
        }
        return Optional.empty();
    }

    private String nearest(List<String> path, Terms.Field field, int day) {
        return path.stream()
                .map(account -> value(account, field, day))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** What is set for the account itself; empty if nothing is. */
    public String value(String account, Terms.Field field, int day) {
        Map.Entry<Integer, String> set =
                settings.getOrDefault(new Setting(account, field), NEVER).floorEntry(day);
        return set == null ? "" : set.getValue();
    }

    /** Goes from one day on which an account of the path moves to the next. */
    private NavigableMap<Integer, List<String>> trace(Place place) {
        NavigableMap<Integer, List<String>> byFirstDay = new TreeMap<>();
        for (Integer from = Integer.MIN_VALUE; from != null; ) {
            int day = from;
            Set<String> path = new LinkedHashSet<>();
            String next = place.account();
            while (path.add(next)) {
                next = parent(place.cluster(), next, day).orElse(next);
            }
            byFirstDay.put(day, List.copyOf(path));
            from = path.stream()
                    .flatMap(account -> Stream.of(former(place.cluster(), account), setParents(account)))
                    .map(changes -> changes.higherKey(day))
                    .filter(Objects::nonNull)
                    .min(Integer::compare)
                    .orElse(null);
        }
        return byFirstDay;
    }

    /** An account that Slurm has removed stays where it last was. */
    private Optional<String> parent(String cluster, String account, int day) {
        NavigableMap<Integer, String> former = former(cluster, account);
        Optional<String> now = today.of(cluster, account);
        Map.Entry<Integer, String> set = setParents(account).floorEntry(day);
        Integer moved = now.isEmpty() && !former.isEmpty()
                ? former.floorKey(Math.min(day, former.lastKey() - 1))
                : former.floorKey(day);
        if (set != null && !set.getValue().isEmpty() && (moved == null || moved <= set.getKey())) {
            return Optional.of(set.getValue());
        }
        return Optional.ofNullable(former.higherEntry(day))
                .map(Map.Entry::getValue)
                .or(() -> now)
                .or(() -> Optional.ofNullable(former.lastEntry()).map(Map.Entry::getValue));
    }

    private NavigableMap<Integer, String> former(String cluster, String account) {
        return formerParentsByEnd.getOrDefault(new Place(cluster, account), NEVER);
    }

    private NavigableMap<Integer, String> setParents(String account) {
        return settings.getOrDefault(new Setting(account, Terms.Field.PARENT), NEVER);
    }
}
