package io.sluice.formats.sacct;

import io.sluice.contracts.Run;
import io.sluice.formats.Findings;
import io.sluice.formats.FormatException;
import io.sluice.formats.SlurmFile;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;

/** Reads {@code sacct -P} or {@code -p} listings with any columns in any order. Steps are passed over. */
public final class SacctReader {
    private static final int MAX_LINES_ABOVE_HEADER = 20;

    private SacctReader() {}

    public static void read(Reader reader, SlurmFile.Options options, Findings findings) throws IOException {
        Lines lines = new Lines(reader);
        Layout layout = options.columns().isEmpty() ? findHeader(lines) : Layout.of(options.columns());
        layout.requireComplete(options.cluster() != null);
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (line.chars().noneMatch(Character::isLetterOrDigit)) {
                continue;
            }
            Run run;
            try {
                run = new SacctLine(layout, layout.cells(layout.fields(line)), options).toRun();
            } catch (IllegalArgumentException e) {
                // Listings that were joined into one file each bring their header.
                Layout next = Layout.ofHeader(line)
                        .filter(found -> found.has(Column.STATE) && found.has(Column.END))
                        .orElse(null);
                if (next == null) {
                    findings.rejected(lines.number(), String.valueOf(e.getMessage()));
                } else {
                    next.requireComplete(options.cluster() != null);
                    layout = next;
                }
                continue;
            }
            if (run != null) {
                findings.run(run);
            }
        }
    }

    private static Layout findHeader(Lines lines) throws IOException {
        for (String line = lines.next();
                line != null && lines.number() <= MAX_LINES_ABOVE_HEADER;
                line = lines.next()) {
            if (line.indexOf('\0') >= 0) {
                throw new FormatException("the file is not UTF-8 text; save it as UTF-8, plain or gzip");
            }
            Optional<Layout> layout = Layout.ofHeader(line);
            if (layout.isPresent()) {
                return layout.get();
            }
        }
        throw new FormatException((lines.number() == 0 ? "the file is empty" : "found no header of sacct -P")
                + "; export it with: " + Layout.COMMAND);
    }
}
