package io.sluice.formats.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.StorageReport;
import io.sluice.formats.text.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** zfs userspace, groupspace and projectspace, and zfs list. Without a header, as with -H, they must have their usual columns. */
public final class Zfs extends StorageFormat {
    /** Ways to part columns, the usual first: tabs or two blanks, as names can hold one. */
    private static final List<Pattern> BETWEEN = Stream.of(
                    " *[\\t;|] *| {2,}", "[\\t;|,]+", " *, *", "(?i)(?<!^POSIX|^SMB) +")
            .map(Pattern::compile)
            .toList();

    private static final Pattern TYPE = Pattern.compile("(?i)(?:POSIX|SMB) (User|Group)");
    private static final Pattern BARE_SPACE = Pattern.compile("(?:POSIX|SMB) (?:User|Group)\\t[^\\t]+\\t\\d.*");
    private static final Pattern BARE_LIST =
            Pattern.compile("[a-zA-Z][^\\t]*(?:\\t(?:[\\d.]+[BKMGTPE]?|-)){3}\\t(?:/[^\\t]*|-|none|legacy)");
    private static final Set<String> OWN_HEADINGS =
            Set.of("quota", "avail", "refer", "refquota", "objused", "mountpoint", "type");

    @Override
    public String name() {
        return "zfs";
    }

    @Override
    boolean isOwn(String line) {
        return !headings(line).isEmpty() || !usualHeadings(line).isEmpty();
    }

    @Override
    Consumer<String> reader(Listing listing) {
        List<String> headings = new ArrayList<>();
        return line -> {
            List<String> told = headings(line);
            if (!told.isEmpty() || headings.isEmpty()) {
                headings.clear();
                headings.addAll(told.isEmpty() ? usualHeadings(line) : told);
            }
            if (told.isEmpty() && !headings.isEmpty()) {
                add(listing, headings, cells(line, headings.size()));
            }
        };
    }

    private static void add(Listing listing, List<String> headings, List<String> cells) {
        if (cells.size() != headings.size()) {
            throw new IllegalArgumentException("the line does not fit the header");
        }
        UnaryOperator<String> cell = key -> headings.contains(key) ? cells.get(headings.indexOf(key)) : "";
        String name = cell.apply("name");
        StorageReport.Amount bytes = amount(text -> Sizes.bytes(text, 1), cell.apply("used"), "", cell.apply("quota"));
        StorageReport.Amount files =
                amount(text -> Sizes.files(text, 1024), cell.apply("objused"), "", cell.apply("objquota"));
        Matcher type = TYPE.matcher(cell.apply("type"));
        if (type.matches() || name.matches("\\d+")) {
            listing.add(
                    "",
                    new StorageReport.Holding(
                            type.matches() ? requireNonNull(kind(type.group(1))) : StorageReport.Kind.PROJECT,
                            "",
                            name,
                            bytes,
                            files));
        } else if (!name.matches("[a-zA-Z][\\w.: /@#%-]*")
                || !cell.apply("type").matches("|filesystem|volume|snapshot|bookmark")) {
            throw new IllegalArgumentException("the line is of no user, group, project or dataset");
        } else if (!name.matches(".*[@#].*|Total|TOTAL")) {
            // A snapshot's space is part of its dataset's, and a spreadsheet's sum is no pool. A listing can be of any
            // few datasets.
            listing.whole = false;
            StorageReport.Amount own = amount(
                    text -> Sizes.bytes(text, 1),
                    cell.apply(headings.contains("refer") ? "refer" : "used"),
                    "",
                    cell.apply("refquota"));
            StorageReport.Amount shown = bytes.quota() == null && own.quota() != null ? own : bytes;
            int last = name.lastIndexOf('/');
            listing.add(
                    name.split("/")[0],
                    new StorageReport.Holding(
                            StorageReport.Kind.DATASET,
                            name.substring(0, Math.max(0, last)),
                            name.substring(last + 1),
                            shown,
                            files,
                            bytes.used() == null || shown.used() == null ? 0 : bytes.used() - shown.used()));
        }
    }

    /** Empty if the line is no header. */
    private static List<String> headings(String line) {
        List<String> keys =
                Stream.of(line.strip().split("[\\s;|,]+")).map(Header::key).toList();
        return keys.containsAll(List.of("name", "used")) && keys.stream().anyMatch(OWN_HEADINGS::contains)
                ? keys
                : List.of();
    }

    private static List<String> usualHeadings(String line) {
        if (BARE_SPACE.matcher(line).matches()) {
            List<String> all = List.of("type", "name", "used", "quota", "objused", "objquota");
            return line.split("\t").length == 4 ? all.subList(0, 4) : all;
        }
        return BARE_LIST.matcher(line).matches() ? List.of("name", "used", "avail", "refer", "mountpoint") : List.of();
    }

    private static List<String> cells(String line, int columns) {
        return BETWEEN.stream()
                .map(between -> Stream.of(between.split(line.strip()))
                        .map(cell -> cell.replace("\"", ""))
                        .toList())
                .filter(cells -> cells.size() == columns)
                .findFirst()
                .orElse(List.of());
    }
}
