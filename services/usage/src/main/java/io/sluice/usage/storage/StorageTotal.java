package io.sluice.usage.storage;

import io.sluice.contracts.StorageReport;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Users, groups and projects each divide the same bytes, so a file system counts as the largest of those sums. */
public record StorageTotal(
        @Nullable Long usedBytes, @Nullable Long files) {
    static StorageTotal of(List<StorageTable.Current> all) {
        return new StorageTotal(
                sum(all, one -> one.bytes().used() == null ? null : one.bytes().used() + one.bytesBelow()),
                sum(all, one -> one.files().used()));
    }

    /** A dataset includes those below it, and the owners of a file system that is named as one of them. */
    private static @Nullable Long sum(
            List<StorageTable.Current> all, Function<StorageReport.Holding, @Nullable Long> figure) {
        Set<String> datasets = all.stream()
                .map(StorageTable.Current::holding)
                .filter(one -> one.kind() == StorageReport.Kind.DATASET && figure.apply(one) != null)
                .map(one -> (one.fileset().isEmpty() ? "" : one.fileset() + "/") + one.owner())
                .collect(Collectors.toSet());
        Map<String, Map<StorageReport.Kind, Long>> sums = new HashMap<>();
        for (StorageTable.Current one : all) {
            StorageReport.Holding holding = one.holding();
            Long amount = figure.apply(holding);
            if (amount != null
                    && Stream.iterate(
                                    holding.kind() == StorageReport.Kind.DATASET ? holding.fileset() : one.filesystem(),
                                    above -> !above.isEmpty(),
                                    above -> above.substring(0, Math.max(0, above.lastIndexOf('/'))))
                            .noneMatch(datasets::contains)) {
                sums.computeIfAbsent(one.filesystem(), name -> new HashMap<>())
                        .merge(holding.kind(), amount, Long::sum);
            }
        }
        return sums.values().stream()
                .map(byKind -> Collections.max(byKind.values()))
                .reduce(Long::sum)
                .orElse(null);
    }
}
