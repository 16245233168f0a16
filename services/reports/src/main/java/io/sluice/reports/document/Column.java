package io.sluice.reports.document;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One field of a section's rows. Where it is null the figure is unknown, and where it is absent it does not apply.
 *
 * @param printed false for what only the formats for programs and spreadsheets have
 */
public record Column(String key, String label, Measure measure, boolean printed) {
    public Column(String key, String label, Measure measure) {
        this(key, label, measure, true);
    }

    public static Column text(String key, String label) {
        return new Column(key, label, Measure.TEXT);
    }

    public Column unprinted() {
        return new Column(key, label, measure, false);
    }

    public boolean isText() {
        return measure == Measure.TEXT;
    }

    public JsonNode of(JsonNode row) {
        return row.path(key);
    }
}
