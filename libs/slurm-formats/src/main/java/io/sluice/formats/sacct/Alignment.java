package io.sluice.formats.sacct;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fits a line that has too many fields to its columns. sacct does not escape its delimiter, so the surplus belongs to
 * columns with free text. Where there are several, the shapes of the columns between them decide.
 */
final class Alignment {
    private static final int MAX_STEPS = 20_000;
    private static final int MAX_SURPLUS = 2000;

    private final List<Column> columns;
    private final List<String> fields;
    private final String delimiter;
    private final Predicate<Column> holdsSurplus;
    private final String[] cells;
    private @Nullable List<String> found;
    private int steps;

    private Alignment(List<Column> columns, List<String> fields, String delimiter, Predicate<Column> holdsSurplus) {
        this.holdsSurplus = holdsSurplus;
        this.columns = columns;
        this.fields = fields;
        this.delimiter = delimiter;
        this.cells = new String[columns.size()];
    }

    /** Throws {@link IllegalArgumentException} unless all ways to fit the fields give the same figures. */
    static List<String> fit(List<Column> columns, List<String> fields, String delimiter) {
        // Commas are rather those of Slurm's lists than of a name.
        List<Predicate<Column>> tries = delimiter.equals(",")
                ? List.of(Column::holdsList, column -> column.holdsList() || column.holdsFreeText())
                : List.of(Column::holdsFreeText);
        for (Predicate<Column> holdsSurplus :
                fields.size() - columns.size() > MAX_SURPLUS ? List.<Predicate<Column>>of() : tries) {
            Alignment alignment = new Alignment(columns, fields, delimiter, holdsSurplus);
            alignment.place(0, 0);
            if (alignment.found != null) {
                return alignment.found;
            }
        }
        throw new IllegalArgumentException(
                "the line has " + fields.size() + " fields, but the header has " + columns.size());
    }

    private void place(int column, int field) {
        if (found != null && !holdsSurplus.test(Column.JOB_NAME)) {
            return; // of Slurm's own lists the longest, which is tried first, is right
        }
        if (++steps > MAX_STEPS) {
            throw ambiguous();
        }
        if (column == columns.size()) {
            if (field == fields.size()) {
                accept(List.of(cells));
            }
            return;
        }
        int surplus = fields.size() - field - (columns.size() - column);
        if (surplus < 0) {
            return;
        }
        if (!holdsSurplus.test(columns.get(column))) {
            cells[column] = fields.get(field);
            if (columns.get(column).couldHold(cells[column].strip())) {
                place(column + 1, field + 1);
            }
            return;
        }
        boolean lastChance = columns.stream().skip(column + 1L).noneMatch(holdsSurplus);
        for (int taken = surplus; taken >= (lastChance ? surplus : 0); taken--) {
            if (++steps > MAX_STEPS) {
                throw ambiguous();
            }
            cells[column] = String.join(delimiter, fields.subList(field, field + taken + 1));
            if (columns.get(column).couldHold(cells[column])
                    && columns.get(column).isOneList(cells[column])) {
                place(column + 1, field + taken + 1);
            }
        }
    }

    private void accept(List<String> candidate) {
        if (found == null) {
            found = candidate;
        }
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).matters() && !found.get(i).equals(candidate.get(i))) {
                throw ambiguous();
            }
        }
    }

    private IllegalArgumentException ambiguous() {
        return new IllegalArgumentException("'" + delimiter
                + "' stands inside a column, and it is unclear which; export JobName as the only free text");
    }
}
