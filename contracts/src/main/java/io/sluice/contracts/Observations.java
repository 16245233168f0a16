package io.sluice.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a collector saw, in any order and any number of times. All runs of a job travel on one partition, and storage on the first. */
public record Observations(
        List<Run> runs,
        List<StorageReport> storage,
        @Nullable ImportMark mark) {
    public static Observations of(StorageReport report) {
        return new Observations(List.of(), List.of(report), null);
    }
}
