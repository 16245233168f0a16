package io.sluice.formats.rest;

import static io.sluice.formats.rest.Fields.decimal;
import static io.sluice.formats.rest.Fields.items;
import static io.sluice.formats.rest.Fields.number;
import static io.sluice.formats.rest.Fields.numberOrZero;
import static io.sluice.formats.rest.Fields.real;
import static io.sluice.formats.rest.Fields.text;
import static io.sluice.formats.rest.Fields.words;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Association;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Partition;
import io.sluice.contracts.Qos;
import io.sluice.contracts.SlurmShare;
import io.sluice.contracts.Tres;
import io.sluice.formats.AccountTrees;
import io.sluice.formats.NodeDraft;
import java.math.BigDecimal;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Turns slurmrestd's nodes, partitions, QOS, associations, accounts and shares into facts. */
final class RestFacts {
    private RestFacts() {}

    /** Throws {@link IllegalArgumentException} if the node lacks a figure. */
    static ClusterFact node(String cluster, JsonNode json) {
        for (String field : List.of("cpus", "alloc_cpus", "real_memory", "alloc_memory")) {
            if (number(json.path(field)) == null) {
                throw new IllegalArgumentException("'" + field + "' is not a number");
            }
        }
        NodeDraft node = new NodeDraft();
        node.name = text(json.path("name"));
        node.states =
                String.join("+", words(json.path("state"))) + "+" + String.join("+", words(json.path("state_flags")));
        node.reason = text(json.path("reason"));
        node.partitions = words(json.path("partitions"));
        node.cpus = numberOrZero(json.path("cpus"));
        node.systemCpus = node.cpus - requireNonNullElse(number(json.path("effective_cpus")), node.cpus);
        node.allocatedCpus = numberOrZero(json.path("alloc_cpus"));
        node.memoryMib = numberOrZero(json.path("real_memory"));
        node.systemMemoryMib = numberOrZero(json.path("specialized_memory"));
        node.allocatedMemoryMib = numberOrZero(json.path("alloc_memory"));
        node.gres = text(json.path("gres"));
        node.gresUsed = text(json.path("gres_used")).isEmpty() ? null : text(json.path("gres_used"));
        node.configuredTres = text(json.path("tres"));
        node.allocatedTres = text(json.path("tres_used"));
        node.weight = requireNonNullElse(number(json.path("weight")), 1L);
        node.sockets = numberOrZero(json.path("sockets"));
        node.threadsPerCore = numberOrZero(json.path("threads"));
        node.owner = text(json.path("owner"));
        node.version = text(json.path("slurmd_version")) + text(json.path("version"));

        return node.toNode(cluster);
    }

    /** The nodes of one group of sinfo, which can be counted: what each has in use is not told. */
    static List<ClusterFact> group(String cluster, JsonNode group) {
        return words(group.at("/nodes/nodes")).stream()
                .<ClusterFact>map(name -> {
                    NodeDraft node = new NodeDraft();
                    node.name = name;
                    node.cpus = numberOrZero(group.at("/cpus/minimum"));
                    node.memoryMib = numberOrZero(group.at("/memory/minimum"));
                    node.gres = text(group.at("/gres/total"));
                    return node.toNode(cluster);
                })
                .toList();
    }

    static ClusterFact partitions(String cluster, List<JsonNode> partitions) {
        return new ClusterFact.Partitions(
                cluster,
                byName(
                        partitions,
                        partition -> new Partition(
                                text(partition.path("billing_weights")) + text(partition.at("/tres/billing_weights")),
                                numberOrZero(partition.path("total_nodes"))
                                        + numberOrZero(partition.at("/nodes/total")),
                                numberOrZero(partition.path("total_cpus")) + numberOrZero(partition.at("/cpus/total")),
                                allotment(partition),
                                precedence(partition))));
    }

    /** No version tells the defaults by GPU, and none before v0.0.39 tells OverSubscribe. */
    private static Partition.Allotment allotment(JsonNode partition) {
        JsonNode defaults = partition.path("defaults");
        JsonNode maximums = partition.path("maximums");

        return new Partition.Allotment(
                0,
                0,
                numberOrZero(partition.path("default_memory_per_cpu"))
                        + numberOrZero(defaults.path("partition_memory_per_cpu")),
                numberOrZero(partition.path("default_memory_per_node"))
                        + numberOrZero(defaults.path("partition_memory_per_node")),
                numberOrZero(partition.path("maximum_cpus_per_node")) + numberOrZero(maximums.path("cpus_per_node")),
                Long.valueOf(0).equals(number(maximums.path("shares"))));
    }

    private static Partition.Precedence precedence(JsonNode partition) {
        return new Partition.Precedence(
                numberOrZero(partition.path("priority_job_factor"))
                        + numberOrZero(partition.at("/priority/job_factor")),
                numberOrZero(partition.path("priority_tier")) + numberOrZero(partition.at("/priority/tier")),
                Tres.parse(text(partition.path("tres")) + text(partition.at("/tres/configured"))));
    }

    static ClusterFact qos(String cluster, List<JsonNode> qos) {
        return new ClusterFact.QosList(
                cluster,
                byName(
                        qos,
                        one -> new Qos(
                                requireNonNullElse(decimal(one.path("usage_factor")), BigDecimal.ONE)
                                        .stripTrailingZeros(),
                                numberOrZero(one.path("priority")))));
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

    static void association(JsonNode association, AccountTrees trees) {
        trees.add(
                text(association.path("cluster")),
                new Association(
                        text(association.path("account")),
                        text(association.path("user")),
                        text(association.path("partition")),
                        text(association.path("parent_account")),
                        numberOrZero(association.path("shares_raw")),
                        number(association.path("priority")),
                        association.path("qos").isArray()
                                ? Association.qosList(words(association.path("qos")).stream())
                                : null,
                        text(association.at("/default/qos"))));
        // slurmrestd marks some accounts too.
        if (association.path("is_default").asBoolean()
                && !text(association.path("user")).isEmpty()) {
            trees.addDefault(
                    text(association.path("cluster")),
                    text(association.path("user")),
                    text(association.path("account")));
        }
    }

    static ClusterFact shares(String cluster, long at, List<JsonNode> rows) {
        return new ClusterFact.Shares(
                cluster, at, rows.stream().map(RestFacts::share).toList());
    }

    private static SlurmShare share(JsonNode row) {
        boolean isUser = words(row.path("type")).contains("USER");
        // Only Fair Tree fills the factor in, and only for users.
        Double factor = real(row.at("/fairshare/factor"));
        return new SlurmShare(
                text(row.path(isUser ? "parent" : "name")),
                isUser ? text(row.path("name")) : "",
                text(row.path("partition")),
                real(row.path("shares_normalized")),
                numberOrZero(row.path("usage")),
                real(row.at("/fairshare/level")),
                isUser && factor != null && factor > 0 ? factor : null);
    }

    private static <T> SortedMap<String, T> byName(List<JsonNode> items, Function<JsonNode, T> value) {
        SortedMap<String, T> values = new TreeMap<>();
        items.forEach(item -> values.put(text(item.path("name")), value.apply(item)));
        return values;
    }
}
