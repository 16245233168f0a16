package io.sluice.formats.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.StorageReport;
import io.sluice.formats.FormatException;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.Line;
import io.sluice.formats.text.Lines;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A listing of storage usage. A bad line is rejected; as it may have been anybody's, the others are then not taken for all. */
abstract class StorageFormat implements TextFormat {
    private static final int MAX_HOLDINGS = 300_000;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

    /** What has been read of one listing, by the file system that it names; by empty text if it names none. */
    static final class Listing {
        private final Map<String, Map<List<Object>, StorageReport.Holding>> found = new LinkedHashMap<>();
        private int count;
        boolean whole = true;

        void add(String filesystem, StorageReport.Holding holding) {
            if (++count > MAX_HOLDINGS) {
                throw new FormatException("a storage listing is limited to " + MAX_HOLDINGS + " rows");
            }
            found.computeIfAbsent(filesystem, name -> new LinkedHashMap<>())
                    .put(List.of(holding.kind(), holding.fileset(), holding.owner()), holding);
        }
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return head.stream().limit(Header.MAX_LINES).map(StorageFormat::plain).anyMatch(this::isOwn);
    }

    /** Whether only this format has such a line. */
    abstract boolean isOwn(String line);

    /** Takes one line after the other. Throws {@link IllegalArgumentException} with the cause for a bad one. */
    abstract Consumer<String> reader(Listing listing);

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        Listing listing = new Listing();
        Consumer<String> reader = reader(listing);

        for (Line line = lines.next(); line != null; line = lines.next()) {
            try {
                if (!line.isEmpty()) {
                    reader.accept(plain(line.text()));
                }
            } catch (IllegalArgumentException e) {
                listing.whole = false;

                intake.findings().rejected(line.number(), String.valueOf(e.getMessage()));
            }
        }
        if (listing.found.isEmpty()) {
            throw new FormatException("the listing has no row of usage");
        }
        if (listing.found.size() == 2 && listing.found.containsKey("")) {
            // The owners of a dataset, beside the list of its pool.
            Map<List<Object>, StorageReport.Holding> unnamed = requireNonNull(listing.found.remove(""));
            listing.found.values().forEach(named -> named.putAll(unnamed));
        }
        SlurmFile.Origin origin = intake.options().origin();
        listing.found.forEach((named, holdings) -> {
            String name = origin.filesystem() == null
                    ? named
                    : listing.found.size() == 1 ? origin.filesystem() : origin.filesystem() + ":" + named;
            if (name.isEmpty()) {
                name = origin.fileName().replaceFirst("(?<=.)\\..*", "");
                intake.findings()
                        .note(
                                "the listing does not name its file system, so it is called '" + name
                                        + "' like the file; --filesystem gives another name, which for ZFS should be the dataset's, so that it counts once with zfs list");
            }
            if (name.isEmpty()) {
                throw new FormatException("the listing does not name its file system; name it with --filesystem");
            }
            try {
                intake.findings()
                        .storage(new StorageReport(
                                name, intake.moment(), List.copyOf(holdings.values()), listing.whole, null));
            } catch (IllegalArgumentException e) {
                throw new FormatException(String.valueOf(e.getMessage()));
            }
        });
    }

    /** Without what a terminal or a web page has added. */
    private static String plain(String line) {
        return COLOUR.matcher(line).replaceAll("").replace('\u00a0', ' ');
    }

    /** Null for a word that is none. */
    static StorageReport.@Nullable Kind kind(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "user", "usr" -> StorageReport.Kind.USER;
            case "group", "grp" -> StorageReport.Kind.GROUP;
            case "project", "prj", "fileset" -> StorageReport.Kind.PROJECT;
            default -> null;
        };
    }

    static StorageReport.Amount amount(Function<String, @Nullable Long> parser, String used, String soft, String hard) {
        return new StorageReport.Amount(parser.apply(used), parser.apply(soft), parser.apply(hard));
    }
}
