package io.sluice.fragmentation.live;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sluice.contracts.Run;
import io.sluice.fragmentation.stranding.Hold;
import io.sluice.fragmentation.stranding.NodeView;
import io.sluice.fragmentation.stranding.SmallJob;
import io.sluice.fragmentation.stranding.Stranding;
import io.sluice.fragmentation.stranding.Survey;
import io.sluice.kit.api.Report;
import io.sluice.kit.ledger.Dimension;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds up surveys by node, partition or GPU type. A node of several partitions is in the row of each, and once in the total. */
final class GpuTable {
    static final Set<Dimension> DIMENSIONS = Collections.unmodifiableSet(
            EnumSet.of(Dimension.CLUSTER, Dimension.PARTITION, Dimension.GPU_TYPE, Dimension.NODE));

    /**
     * The node, partition and GPU type are present if the rows are by them.
     *
     * @param jobs in a node's row, those that strand its GPUs and that the caller may see
     * @param expectedFragments the idle GPUs that a job like the recent ones could not use, on average
     * @param smallJob in a node's row, what one GPU must be left with
     * @param stale whether these are not the figures of a recent poll
     */
    public record GpuRow(
            String cluster,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String node,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String partition,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String gpuType,

            Set<String> gpuTypes,
            @JsonUnwrapped Stranding gpus,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<String> jobs,

            BigDecimal expectedFragments,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            SmallJob smallJob,

            boolean stale) {}

    public record GpuTotal(
            int total, int allocated, int free, int stranded, int unavailable, BigDecimal expectedFragments) {}

    private record Key(
            @Nullable String node,
            @Nullable String partition,
            @Nullable String gpuType) {}

    private static final Comparator<@Nullable String> BY_NAME = Comparator.nullsFirst(Comparator.naturalOrder());

    private static final class Sum {
        final Set<String> types = new TreeSet<>();
        final Map<Stranding.Cause, Integer> byCause = new EnumMap<>(Stranding.Cause.class);
        int total;
        int allocated;
        int stranded;
        int unavailable;
        double fragments;

        @Nullable
        NodeView node;

        void add(NodeView view, String type, int strandedOfType, double chanceOfFragments) {
            int all = view.hardware().gpus(type);
            int idle = view.idleCards().getOrDefault(type, 0);
            node = view;
            types.add(type);
            total += all;
            allocated += all - idle;
            stranded += strandedOfType;
            unavailable += view.gpus().unavailable() > 0 ? idle : 0;
            fragments += chanceOfFragments * idle;
            if (view.gpus().cause() != null) {
                byCause.merge(view.gpus().cause(), strandedOfType, Integer::sum);
            }
        }

        Stranding gpus() {
            Stranding.Cause cause = stranded == 0
                    ? null
                    : Collections.max(byCause.entrySet(), Map.Entry.comparingByValue())
                            .getKey();
            return new Stranding(
                    total, allocated, total - allocated - stranded - unavailable, stranded, unavailable, cause);
        }

        BigDecimal expectedFragments() {
            return BigDecimal.valueOf(Math.round(100 * fragments), 2);
        }
    }

    private final List<Dimension> by;
    private final @Nullable String onlyPartition;
    private final @Nullable String onlyNode;
    private final List<GpuRow> rows = new ArrayList<>();
    private final Sum total = new Sum();

    GpuTable(List<Dimension> by, @Nullable String onlyPartition, @Nullable String onlyNode) {
        this.onlyNode = onlyNode;
        this.by = by;
        this.onlyPartition = onlyPartition;
    }

    void add(String cluster, boolean stale, Survey survey, Predicate<Run> isSeen) {
        Map<Key, Sum> sums = new LinkedHashMap<>();
        for (NodeView node : survey.nodes()) {
            if ((onlyPartition == null || node.hardware().partitions().contains(onlyPartition))
                    && (onlyNode == null || onlyNode.equals(node.name()))) {
                double chance = survey.chanceOfFragments(node);
                node.strandedCards().forEach((type, stranded) -> {
                    total.add(node, type, stranded, chance);
                    for (String partition : partitions(node)) {
                        sums.computeIfAbsent(
                                        new Key(
                                                ifBy(Dimension.NODE, node.name()),
                                                ifBy(Dimension.PARTITION, partition),
                                                ifBy(Dimension.GPU_TYPE, type)),
                                        key -> new Sum())
                                .add(node, type, stranded, chance);
                    }
                });
            }
        }
        sums.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Key::node, BY_NAME)
                        .thenComparing(Key::partition, BY_NAME)
                        .thenComparing(Key::gpuType, BY_NAME)))
                .forEach(entry -> rows.add(row(cluster, stale, entry.getKey(), entry.getValue(), isSeen)));
    }

    Report<GpuRow, GpuTotal> report() {
        Stranding all = total.gpus();
        return new Report<>(
                rows,
                new GpuTotal(
                        all.total(),
                        all.allocated(),
                        all.free(),
                        all.stranded(),
                        all.unavailable(),
                        total.expectedFragments()));
    }

    private static GpuRow row(String cluster, boolean stale, Key key, Sum sum, Predicate<Run> isSeen) {
        NodeView node = key.node() == null ? null : sum.node;
        return new GpuRow(
                cluster,
                key.node(),
                key.partition(),
                key.gpuType(),
                sum.types,
                sum.gpus(),
                node == null
                        ? null
                        : sum.stranded == 0
                                ? List.of()
                                : node.culprits().stream()
                                        .map(Hold::run)
                                        .filter(isSeen)
                                        .map(Run::job)
                                        .toList(),
                sum.expectedFragments(),
                node == null ? null : node.smallJob(),
                stale);
    }

    private List<String> partitions(NodeView node) {
        if (onlyPartition != null) {
            return List.of(onlyPartition);
        }
        List<String> own = node.hardware().partitions();
        return by.contains(Dimension.PARTITION) && !own.isEmpty() ? own : List.of("");
    }

    private @Nullable String ifBy(Dimension dimension, String value) {
        return by.contains(dimension) ? value : null;
    }
}
