package io.sluice.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the lines of a listing divide into fields. */
public sealed interface Dialect {
    /** The line's fields as they stand, however many. Throws {@link IllegalArgumentException} if it cannot be divided. */
    List<String> fields(Line line);

    /** Whether Slurm cut the field short to fit its column. */
    default boolean isCut(String field) {
        return false;
    }

    /**
     * Fields with a delimiter between them.
     *
     * @param quoted whether a field can be in quotes, as a spreadsheet saves it. Slurm itself escapes nothing
     */
    record Delimited(String delimiter, boolean quoted) implements Dialect {
        private static final String SPREADSHEETS = "\t;,";
        private static final Pattern PUNCTUATION = Pattern.compile("\\|\\d{1,20}\\|(?=[A-Za-z]|$)|[^\\w\" ]+");

        /** The usual delimiters, and the punctuation that the line has most often, which finds any other. */
        public static List<Delimited> candidates(String line) {
            Stream<String> commonest = PUNCTUATION
                    .matcher(line)
                    .results()
                    .collect(Collectors.groupingBy(MatchResult::group, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .limit(3)
                    .map(Map.Entry::getKey);
            return Stream.concat(commonest, Stream.of("|", "\t", ";", ","))
                    .distinct()
                    .map(delimiter -> new Delimited(
                            delimiter,
                            delimiter.length() == 1 && (SPREADSHEETS.contains(delimiter) || line.startsWith("\""))))
                    .toList();
        }

        @Override
        public List<String> fields(Line line) {
            return fields(line.text());
        }

        public List<String> fields(String text) {
            if (!quoted || text.indexOf('"') < 0) {
                return split(text);
            }
            try {
                return CsvReader.builder()
                        .fieldSeparator(delimiter.charAt(0))
                        .ofSingleCsvRecord(text)
                        .getFields();
            } catch (CsvParseException e) {
                throw new IllegalArgumentException("the line's quotes do not pair up", e);
            }
        }

        /** Whether a quoted field is open at the end of a line, given whether one was at its start. Only a field's first character opens one. */
        public boolean endsInQuotes(String line, boolean startsInQuotes) {
            boolean open = startsInQuotes;
            for (int i = quoted ? line.indexOf('"') : -1; i >= 0; i = line.indexOf('"', i + 1)) {
                if (open && line.startsWith("\"\"", i)) {
                    i++;
                } else {
                    open = !open && (i == 0 || line.startsWith(delimiter, i - 1));
                }
            }
            return open;
        }

        /** At every delimiter, also one within quotes. */
        public List<String> split(String text) {
            List<String> fields = new ArrayList<>(32);
            int from = 0;
            for (int to = next(text, 0); to >= 0; to = next(text, from)) {
                fields.add(text.substring(from, to));
                from = to + delimiter.length();
            }
            fields.add(text.substring(from));
            return fields;
        }

        private int next(String text, int from) {
            return delimiter.length() == 1 ? text.indexOf(delimiter.charAt(0), from) : text.indexOf(delimiter, from);
        }
    }

    /** Columns as wide as the rule of dashes under their headings. Slurm ends a value that it cuts with a plus. */
    record FixedWidth(List<MatchResult> spans) implements Dialect {
        private static final Pattern RULE = Pattern.compile("-[- ]*");
        private static final Pattern SPAN = Pattern.compile("-+");

        public static Optional<FixedWidth> ofRule(String line) {
            return RULE.matcher(line).matches()
                    ? Optional.of(new FixedWidth(SPAN.matcher(line).results().toList()))
                    : Optional.empty();
        }

        @Override
        public List<String> fields(Line line) {
            byte[] bytes = line.bytes();
            List<String> fields = new ArrayList<>(spans.size());
            for (MatchResult span : spans) {
                if (span.end() < bytes.length && bytes[span.end()] != ' ') {
                    throw new IllegalArgumentException("the line does not keep to the widths of the columns");
                }
                int from = Math.min(span.start(), bytes.length);
                fields.add(new String(bytes, from, Math.min(span.end(), bytes.length) - from, UTF_8));
            }
            return fields;
        }

        @Override
        public boolean isCut(String field) {
            return field.endsWith("+");
        }
    }
}
