package io.sluice.formats.text;

import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A short listing with a header, read whole. A part must never pass for the whole, so a line that does not fit refuses the file. */
public final class Table {
    /** One line, by the keys of its headings. */
    public record Row(long line, Map<String, String> cells) {
        public String text(String key) {
            return cells.getOrDefault(key, "").strip();
        }

        /** Throws {@link FormatException} with the line and the cause. */
        public <T> T value(String key, Function<String, T> parser) {
            try {
                return Intake.value(key, text(key), parser);
            } catch (IllegalArgumentException e) {
                throw new FormatException("line " + line + ": " + e.getMessage());
            }
        }

        /** Null for an empty cell. */
        public <T> @Nullable T optional(String key, Function<String, T> parser) {
            return text(key).isEmpty() ? null : value(key, parser);
        }
    }

    /**
     * What to take of a listing.
     *
     * @param keys turns headings into keys
     * @param whole the keys whose values may not be cut off. Any other that is cut off is left out
     * @param hasFreeText whether a line can have more fields than the header
     * @param command prints a listing that can be read
     */
    public record Layout(UnaryOperator<List<String>> keys, Set<String> whole, boolean hasFreeText, String command) {}

    private Table() {}

    /** The lines below the header, but for its repeats. */
    public static List<Row> rows(Lines lines, Header header, Layout layout, Intake intake) throws IOException {
        List<String> keys = layout.keys().apply(header.headings());
        List<Row> rows = new ArrayList<>();
        for (Line line = lines.next(); line != null; line = lines.next()) {
            if (line.isEmpty()) {
                continue;
            }
            List<String> fields = fields(line, header);
            if (fields.size() < keys.size() || (fields.size() > keys.size() && !layout.hasFreeText())) {
                intake.lacks("line " + line.number() + " does not fit the header; export it with: " + layout.command());
            } else if (!Header.key(fields.get(0))
                            .equals(Header.key(header.headings().get(0)))
                    || !layout.keys().apply(fields).equals(keys)) {
                Map<String, String> cells = new HashMap<>();
                for (int i = 0; i < keys.size(); i++) {
                    if (!header.dialect().isCut(fields.get(i).strip())) {
                        cells.putIfAbsent(keys.get(i), fields.get(i));
                    } else if (layout.whole().contains(keys.get(i))) {
                        intake.lacks("values of " + header.headings().get(i).strip()
                                + " are cut off; export it with -P, as in: " + layout.command());
                        cells.putIfAbsent(keys.get(i), fields.get(i));
                    }
                }
                rows.add(new Row(line.number(), cells));
            }
        }
        return rows;
    }

    private static List<String> fields(Line line, Header header) {
        try {
            return header.dialect().fields(line);
        } catch (IllegalArgumentException e) {
            return List.of();
        }
    }
}
