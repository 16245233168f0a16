package io.sluice.formats.rest;

import static io.sluice.formats.rest.Fields.items;
import static io.sluice.formats.rest.Fields.numberOrZero;
import static io.sluice.formats.rest.Fields.text;
import static io.sluice.formats.rest.Fields.words;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.formats.grammar.Gres;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns slurmrestd's nodes, partitions, QOS, associations and accounts into facts. */
final class RestFacts {
    /** The shares that stand for Fairshare=parent. */
    private static final long PARENT = Integer.MAX_VALUE;

    private RestFacts() {}

    /** Throws {@link IllegalArgumentException} if the node lacks a figure. */
    static ClusterFact node(String cluster, JsonNode node) {
        for (String field : List.of("cpus", "alloc_cpus", "real_memory", "alloc_memory")) {
            if (Fields.number(node.path(field)) == null) {
                throw new IllegalArgumentException("'" + field + "' is not a number");
            }
        }
        return new ClusterFact.Node(
                cluster,
                text(node.path("name")),
                Stream.of("state", "state_flags")
                        .flatMap(field -> words(node.path(field)).stream())
                        .map(state -> state.toUpperCase(Locale.ROOT))
                        .toList(),
                words(node.path("partitions")),
                (int) numberOrZero(node.path(node.has("effective_cpus") ? "effective_cpus" : "cpus")),
                (int) numberOrZero(node.path("alloc_cpus")),
                numberOrZero(node.path("real_memory")) - numberOrZero(node.path("specialized_memory")),
                numberOrZero(node.path("alloc_memory")),
                Gres.gpus(text(node.path("gres"))),
                Gres.gpus(text(node.path("gres_used"))));
    }

    static ClusterFact partitions(String cluster, List<JsonNode> partitions) {
        return new ClusterFact.Partitions(
                cluster,
                byName(
                        partitions,
                        partition ->
                                text(partition.path("billing_weights")) + text(partition.at("/tres/billing_weights"))));
    }

    static ClusterFact usageFactors(String cluster, List<JsonNode> qos) {
        return new ClusterFact.UsageFactors(
                cluster,
                byName(qos, one -> requireNonNullElse(Fields.decimal(one.path("usage_factor")), BigDecimal.ONE)));
    }

    static ClusterFact coordinators(String cluster, List<JsonNode> accounts) {
        SortedMap<String, List<String>> users = byName(
                accounts,
                account -> items(account.path("coordinators"))
                        .map(coordinator -> text(coordinator.path("name")))
                        .sorted()
                        .toList());
        users.values().removeIf(List::isEmpty);
        return new ClusterFact.Coordinators(cluster, users);
    }

    static Association association(JsonNode association) {
        String user = text(association.path("user"));
        long shares = numberOrZero(association.path("shares_raw"));
        return new Association(
                text(association.path("account")),
                user,
                text(association.path("partition")),
                user.isEmpty() ? text(association.path("parent_account")) : "",
                shares == PARENT ? null : shares);
    }

    static ClusterFact associations(String cluster, List<Association> associations) {
        return new ClusterFact.Associations(
                cluster,
                associations.stream()
                        .sorted(Comparator.comparing(Association::account)
                                .thenComparing(Association::user)
                                .thenComparing(Association::partition))
                        .toList());
    }

    private static <T> SortedMap<String, T> byName(List<JsonNode> items, Function<JsonNode, T> value) {
        SortedMap<String, T> values = new TreeMap<>();
        items.forEach(item -> values.put(text(item.path("name")), value.apply(item)));
        return values;
    }
}
