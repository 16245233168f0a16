package io.sluice.contracts;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the stream of all runs, from which a service rebuilds its totals.
 *
 * @param numbers only in the last piece: by partition, the last {@link RunChanges} that the export includes
 */
public record RunExport(List<Run> runs, @Nullable Map<Integer, Long> numbers) {
    public static final String PATH = "/internal/runs";
}
