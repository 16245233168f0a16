package io.sluice.kit.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to every query.
 *
 * @param total covers all pages
 * @param next pass it as {@code after} for the next page; absent on the last
 * @param notes what its reader should know; absent if nothing
 */
public record Report<R, T>(
        List<R> rows,
        T total,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String next,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notes) {
    public Report(List<R> rows, T total) {
        this(rows, total, null);
    }

    public Report(List<R> rows, T total, @Nullable String next) {
        this(rows, total, next, List.of());
    }

    public Report<R, T> noting(List<String> all) {
        return new Report<>(rows, total, next, all);
    }
}
