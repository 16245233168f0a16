package io.sluice.kit.api;

import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** Pages through rows of runs, the latest submitted first. A page stays right while new runs arrive. */
public class Paging {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 10_000;

    @Parameter(description = "Rows on a page: 100 unless given, at most 10000")
    @QueryParam("limit")
    @Nullable
    String limit;

    @Parameter(description = "The 'next' of the page before")
    @QueryParam("after")
    @Nullable
    String after;

    /** One page, with the number of rows on all pages. */
    public record Page<T>(
            List<T> rows, long count, @Nullable String next) {}

    private record Keyed<T>(String key, T row) {}

    /** Reads from a table, given as {@code from}, whose columns include submit, job_id and cluster. */
    public <T> Page<T> read(Sql sql, String columns, String from, Where where, Sql.RowReader<T> reader) {
        return read(sql, columns, from, where, List.of("submit", "job_id", "cluster"), count(sql, from, where), reader);
    }

    /** In the falling order of three columns that tell rows apart: two of numbers, and one of text. The caller has counted the rows. */
    public <T> Page<T> read(
            Sql sql,
            String columns,
            String from,
            Where where,
            List<String> order,
            long count,
            Sql.RowReader<T> reader) {
        int size = size();
        if (after != null) {
            String[] last = cursor(after, "(?s)\\d{1,18}\\.\\d{1,18}\\..+").split("\\.", 3);
            where.and(
                    "(" + String.join(", ", order) + ") < (?, ?, ?)",
                    Long.parseLong(last[0]),
                    Long.parseLong(last[1]),
                    last[2]);
        }
        // Finding that nothing matches would read the table a second time.
        List<Keyed<T>> rows = count == 0
                ? List.of()
                : sql.list(
                        "select " + columns + " from " + from + where.sql() + " order by "
                                + String.join(" desc, ", order) + " desc limit " + (size + 1),
                        row -> new Keyed<>(
                                row.getLong(order.get(0)) + "." + row.getLong(order.get(1)) + "."
                                        + row.getString(order.get(2)),
                                reader.read(row)),
                        where.values());
        return new Page<>(
                rows.stream().limit(size).map(Keyed::row).toList(),
                count,
                rows.size() > size ? rows.get(size - 1).key() : null);
    }

    /** Reads from a table whose rows have a rising {@code number}, the latest first. */
    public <T> Page<T> readNumbered(Sql sql, String columns, String from, Where where, Sql.RowReader<T> reader) {
        int size = size();
        long count = count(sql, from, where);
        if (after != null) {
            where.and("number < ?", Long.parseLong(cursor(after, "\\d{1,18}")));
        }
        List<Map.Entry<Long, T>> rows = sql.list(
                "select " + columns + ", number from " + from + where.sql() + " order by number desc limit "
                        + (size + 1),
                row -> Map.entry(row.getLong("number"), reader.read(row)),
                where.values());
        return new Page<>(
                rows.stream().limit(size).map(Map.Entry::getValue).toList(),
                count,
                rows.size() > size ? rows.get(size - 1).getKey().toString() : null);
    }

    /** Pages through rows that are all in memory, by their places. Without a limit, it gives them all. */
    public <T> Page<T> slice(List<T> all) {
        int first = after == null ? 0 : Math.min(all.size(), Integer.parseInt(cursor(after, "\\d{1,9}")));
        int end = limit == null ? all.size() : Math.min(all.size(), first + size());
        return new Page<>(all.subList(first, end), all.size(), end < all.size() ? Integer.toString(end) : null);
    }

    private static long count(Sql sql, String from, Where where) {
        return sql.one("select count(*) from " + from + where.sql(), row -> row.getLong(1), where.values());
    }

    private static String cursor(String text, String pattern) {
        if (!text.matches(pattern)) {
            throw Problem.badRequest("'after' must be the 'next' of an earlier page");
        }
        return text;
    }

    private int size() {
        int size = limit == null ? DEFAULT_LIMIT : limit.matches("\\d{1,9}") ? Integer.parseInt(limit) : 0;
        if (size < 1 || size > MAX_LIMIT) {
            throw Problem.badRequest("'limit' must be a whole number from 1 to " + MAX_LIMIT);
        }
        return size;
    }
}
