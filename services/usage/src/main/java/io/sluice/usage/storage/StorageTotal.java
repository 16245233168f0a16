package io.sluice.usage.storage;

import io.sluice.contracts.StorageReport;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Users, groups and projects each divide the same bytes, so a file system counts as the largest of those sums. */
public record StorageTotal(
        @Nullable Long usedBytes, @Nullable Long files) {
    /** One owner's bytes or files. */
    record Part(String filesystem, StorageReport.Kind kind, String fileset, String owner, long amount) {}

    static StorageTotal of(List<StorageTable.Current> all) {
        return new StorageTotal(
                sum(all, one -> one.bytes().used() == null ? null : one.bytes().used() + one.bytesBelow()),
                sum(all, one -> one.files().used()));
    }

    /** A dataset includes those below it, and the owners of a file system that is named as one of them. */
    static Map<String, Long> byFileSystem(List<Part> parts) {
        Set<String> datasets = parts.stream()
                .filter(one -> one.kind() == StorageReport.Kind.DATASET)
                .map(one -> (one.fileset().isEmpty() ? "" : one.fileset() + "/") + one.owner())
                .collect(Collectors.toSet());
        Map<String, Map<StorageReport.Kind, Long>> sums = new HashMap<>();
        for (Part one : parts) {
            if (Stream.iterate(
                            one.kind() == StorageReport.Kind.DATASET ? one.fileset() : one.filesystem(),
                            above -> !above.isEmpty(),
                            above -> above.substring(0, Math.max(0, above.lastIndexOf('/'))))
                    .noneMatch(datasets::contains)) {
                sums.computeIfAbsent(one.filesystem(), name -> new HashMap<>())
                        .merge(one.kind(), one.amount(), Long::sum);
            }
        }
        Map<String, Long> largest = new TreeMap<>();
        sums.forEach((filesystem, byKind) -> largest.put(filesystem, Collections.max(byKind.values())));
        return largest;
    }

    private static @Nullable Long sum(
            List<StorageTable.Current> all, Function<StorageReport.Holding, @Nullable Long> figure) {
        List<Part> parts = all.stream()
                .flatMap(one -> Stream.ofNullable(figure.apply(one.holding()))
                        .map(amount -> new Part(
                                one.filesystem(),
                                one.holding().kind(),
                                one.holding().fileset(),
                                one.holding().owner(),
                                amount)))
                .toList();
        return byFileSystem(parts).values().stream().reduce(Long::sum).orElse(null);
    }
}
