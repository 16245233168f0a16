package io.sluice.formats.sacct;

import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.text.Dialect;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.Line;
import io.sluice.formats.text.Lines;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Listings of sacct, with any delimiter or of fixed width, and with any columns in any order. */
public final class SacctReader implements TextFormat {
    @Override
    public String name() {
        return "sacct";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return !options.columns().isEmpty()
                || Header.isAmong(head, Layout::known)
                || head.stream()
                        .limit(Header.MAX_LINES)
                        .anyMatch(line -> Layout.headerless(line, List.of()).isPresent());
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        Listing listing = new Listing(firstLayout(lines, intake), intake);
        try {
            for (Line line = lines.next(); line != null; line = lines.next()) {
                if (line.isEmpty()) {
                    continue;
                }
                try {
                    listing.read(Records.fields(line, lines, listing.layout));
                } catch (IllegalArgumentException e) {
                    int lacking = listing.layout.missing().size();
                    // Listings that were joined into one file each bring their header.
                    Optional<Layout> next = Header.at(line, lines, Layout::known)
                            .map(Layout::new)
                            .filter(layout ->
                                    intake.seenAt() == null && layout.missing().size() <= lacking);
                    if (next.isEmpty()) {
                        intake.findings().rejected(line.number(), String.valueOf(e.getMessage()));
                    } else {
                        listing.finish();
                        listing = new Listing(next.get(), intake);
                    }
                }
            }
        } finally {
            listing.finish();
        }
    }

    /** Reads up to the first record. */
    private static Layout firstLayout(Lines lines, Intake intake) throws IOException {
        List<String> given = intake.options().columns();
        Map<Long, String> passed = new LinkedHashMap<>();
        for (Line line = lines.peek(); line != null && passed.size() < Header.MAX_LINES; line = lines.peek()) {
            Optional<Layout> headerless = line.isEmpty() ? Optional.empty() : Layout.headerless(line.text(), given);
            if (headerless.isPresent()) {
                // Without a header, a damaged first record cannot be told from a title, unless it has no fields.
                passed.forEach((number, text) -> {
                    if (headerless.get().dialect instanceof Dialect.Delimited dialect
                            && dialect.split(text).stream()
                                            .filter(field -> !field.isBlank())
                                            .count()
                                    > 2) {
                        intake.findings().rejected(number, "the line does not fit the columns");
                    }
                });
                return headerless.get();
            }
            lines.next();
            Optional<Header> header = Header.at(line, lines, Layout::known);
            if (header.isPresent()) {
                return new Layout(header.get());
            }
            if (!line.text().isBlank()) {
                passed.put(line.number(), line.text());
            }
        }
        throw new FormatException(
                given.isEmpty()
                        ? "sacct printed no header"
                        : "the first lines do not have the " + given.size()
                                + " columns of --columns; a listing without a header needs a delimiter, as from sacct -P");
    }
}
