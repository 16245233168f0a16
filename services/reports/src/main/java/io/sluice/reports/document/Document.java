package io.sluice.reports.document;

import java.util.List;

/**
 * What every format shows.
 *
 * @param name for a file, without its ending
 * @param stamp a word for every page, such as DRAFT; empty if there is none
 * @param warnings what a reader must know before any figure
 */
public record Document(
        String name, String title, String subtitle, String stamp, List<String> warnings, List<Section> sections) {
    private static final int MAX_NAME = 120;

    public Document {
        name = name.replaceAll("[^A-Za-z0-9._]+", "-");
        name = name.substring(0, Math.min(name.length(), MAX_NAME));
    }
}
