package io.sluice.reports.document;

/** What a column holds. */
public enum Measure {
    TEXT,
    COUNT,
    /** Hours, units and the like, which print with one decimal. */
    QUANTITY,
    /** Money and what it is worked out from, which print with all their decimals. */
    EXACT,
    PERCENT,
    SECONDS,
    BYTES
}
