package io.sluice.formats.text;

import io.sluice.formats.FormatException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The headings of a listing, and how its lines divide. */
public record Header(List<String> headings, Dialect dialect) {
    /** How many lines of a title can stand above it, with the header itself. */
    public static final int MAX_LINES = 20;

    /**
     * Reads a line as a header, in the dialect in which it makes most sense.
     *
     * @param below the next line, which is a rule of dashes in a listing of fixed width
     * @param known how many of some headings are known; zero if they are no header
     */
    public static Optional<Header> of(String line, String below, ToIntFunction<List<String>> known) {
        Stream<Header> fixed = Dialect.FixedWidth.ofRule(below).stream()
                .map(dialect -> new Header(
                        dialect.spans().stream()
                                .map(span -> line.substring(
                                        Math.min(span.start(), line.length()), Math.min(span.end(), line.length())))
                                .toList(),
                        dialect));
        return Stream.concat(
                        fixed,
                        Dialect.Delimited.candidates(line).stream()
                                .map(dialect -> new Header(dialect.split(line), dialect)))
                .filter(header -> header.headings().size() > 1 && known.applyAsInt(header.headings()) > 0)
                .max(Comparator.comparingInt(header -> known.applyAsInt(header.headings())));
    }

    public static boolean isAmong(List<String> head, ToIntFunction<List<String>> known) {
        return IntStream.range(0, Math.min(head.size(), MAX_LINES))
                .anyMatch(i -> of(head.get(i), i + 1 < head.size() ? head.get(i + 1) : "", known)
                        .isPresent());
    }

    /** Reads up to the first header. Throws {@link FormatException} if none comes soon. */
    public static Header find(Lines lines, ToIntFunction<List<String>> known) throws IOException {
        int titles = 0;
        for (Line line = lines.next(); line != null && titles < MAX_LINES; line = lines.next()) {
            Optional<Header> header = at(line, lines, known);
            if (header.isPresent()) {
                return header.get();
            }
            titles += line.text().isBlank() ? 0 : 1;
        }
        throw new FormatException("the listing has no header");
    }

    /** The header that the line just read is, if it is one. */
    public static Optional<Header> at(Line line, Lines lines, ToIntFunction<List<String>> known) throws IOException {
        Line below = lines.peek();
        return of(line.text(), below == null ? "" : below.text(), known);
    }

    /** A heading as it is compared: case, blanks, quotes, a byte order mark and a width such as %20 make no difference. */
    public static String key(String heading) {
        StringBuilder key = new StringBuilder();
        heading.chars()
                .map(Character::toLowerCase)
                .filter(c -> c >= 'a' && c <= 'z')
                .forEach(key::appendCodePoint);
        return key.toString();
    }
}
