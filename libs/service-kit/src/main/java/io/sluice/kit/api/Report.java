package io.sluice.kit.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to every query.
 *
 * @param total covers all pages
 * @param next pass it as {@code after} for the next page; absent on the last
 */
public record Report<R, T>(
        List<R> rows,
        T total,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String next) {
    public Report(List<R> rows, T total) {
        this(rows, total, null);
    }
}
