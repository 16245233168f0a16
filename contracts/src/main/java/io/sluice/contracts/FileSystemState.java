package io.sluice.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all reports of one file system come to. It replaces the state before.
 *
 * @param limited the owners that have a quota
 * @param scan the last report that has one
 */
public record FileSystemState(
        String name, List<Listed> limited, @Nullable StorageReport scan) {
    /** An owner's usage, and when it was listed, in seconds since 1970. */
    public record Listed(long at, StorageReport.Holding holding) {}
}
