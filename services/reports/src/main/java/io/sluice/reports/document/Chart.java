package io.sluice.reports.document;

/** Draws a column of a section's rows, which its first column names. */
public record Chart(Shape shape, Column column) {
    public enum Shape {
        /** Upright, for rows that follow each other. */
        COLUMNS,
        /** Lying, for rows with names. */
        BARS
    }
}
