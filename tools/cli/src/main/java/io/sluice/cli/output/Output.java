package io.sluice.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Cells;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes a report in one format. */
public interface Output {
    void row(JsonNode row) throws IOException;

    void finish(JsonNode total) throws IOException;

    /** A field's name as words: cpuSeconds is "cpu seconds". */
    static String words(String field) {
        return field.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    }

    /** The known figures of a total, on one line. */
    static String summary(JsonNode total) {
        return total.properties().stream()
                .filter(figure -> !Cells.text(figure.getValue()).isEmpty())
                .map(figure -> words(figure.getKey()) + ": " + printable(Cells.text(figure.getValue())))
                .collect(Collectors.joining(", "));
    }

    /** Users' text must not steer the terminal that shows it. */
    static String printable(String text) {
        return text.chars().allMatch(c -> c >= ' ' && c <= '~')
                ? text
                : text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
    }
}
