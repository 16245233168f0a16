package io.sluice.reports.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table, with what is said and drawn of it. One without rows shows only its notes.
 *
 * @param key names it for programs
 * @param printedRows how many of the first rows a page shows
 */
public record Section(
        String key,
        String title,
        Layout layout,
        List<Column> columns,
        List<ObjectNode> rows,
        @Nullable ObjectNode total,
        List<Chart> charts,
        List<String> notes,
        int printedRows) {

    /** How a page shows the rows. */
    public enum Layout {
        TABLE,
        /** One row, as a line for each column. */
        LIST,
        /** One row, as large figures. */
        FIGURES,
        /** The rows side by side, of a role, a name, the lines of an address, and further facts. */
        ADDRESSES,
        /** The first and last column of each row, below the amounts of the table before. */
        SUMS
    }

    public static Section of(String key, String title, Layout layout, List<Column> columns, List<ObjectNode> rows) {
        return new Section(key, title, layout, columns, rows, null, List.of(), List.of(), Integer.MAX_VALUE);
    }

    public static Section table(String key, String title, List<Column> columns, List<ObjectNode> rows) {
        return of(key, title, Layout.TABLE, columns, rows);
    }

    /** Of the columns that the row has. */
    public static Section single(String key, String title, Layout layout, List<Column> columns, ObjectNode row) {
        return of(
                key,
                title,
                layout,
                columns.stream().filter(column -> row.has(column.key())).toList(),
                List.of(row));
    }

    public static Section words(String key, String title, List<String> notes) {
        return table(key, title, List.of(), List.of()).noting(notes);
    }

    /** The first column calls it the total. */
    public Section totalled(ObjectNode sums) {
        return new Section(
                key,
                title,
                layout,
                columns,
                rows,
                sums.deepCopy().put(columns.get(0).key(), "Total"),
                charts,
                notes,
                printedRows);
    }

    /** Leaves out the columns that have nothing above zero. */
    public Section charting(Chart.Shape shape, Column... drawn) {
        List<Chart> all = Stream.of(drawn)
                .filter(column -> columns.contains(column)
                        && rows.stream().anyMatch(row -> column.of(row).asDouble() > 0))
                .map(column -> new Chart(shape, column))
                .toList();
        return new Section(key, title, layout, columns, rows, total, all, notes, printedRows);
    }

    public Section noting(String... more) {
        return noting(List.of(more));
    }

    public Section noting(List<String> more) {
        return new Section(
                key,
                title,
                layout,
                columns,
                rows,
                total,
                charts,
                Stream.concat(notes.stream(), more.stream()).toList(),
                printedRows);
    }

    public Section printing(int firstRows) {
        return new Section(key, title, layout, columns, rows, total, charts, notes, firstRows);
    }

    public List<ObjectNode> rowsAndTotal() {
        return Stream.concat(rows.stream(), Stream.ofNullable(total)).toList();
    }

    /** How many decimals the column's figures show, so that they stand in line. */
    public int decimals(Column column) {
        return switch (column.measure()) {
            case QUANTITY, PERCENT -> 1;
            case EXACT ->
                rowsAndTotal().stream()
                        .mapToInt(
                                row -> Math.max(0, column.of(row).decimalValue().scale()))
                        .max()
                        .orElse(0);
            case TEXT, COUNT, SECONDS, BYTES -> 0;
        };
    }
}
