package io.sluice.formats.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.StorageReport;
import io.sluice.formats.text.Header;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** GPFS's mmrepquota -Y, and mmlsquota -Y, which is of one owner. Blocks are KiB, and odd characters are percent-encoded. */
public final class Mmrepquota extends StorageFormat {
    private static final Pattern OWN_LINE = Pattern.compile("(?i)\\s*mm(rep|ls)quota:");

    @Override
    public String name() {
        return "mmrepquota";
    }

    @Override
    boolean isOwn(String line) {
        return OWN_LINE.matcher(line).lookingAt();
    }

    @Override
    Consumer<String> reader(Listing listing) {
        List<String> headings = new ArrayList<>();
        return line -> {
            if (!OWN_LINE.matcher(line).lookingAt()) {
                return;
            }
            List<String> cells = List.of(line.strip().split(":", -1));
            listing.whole &= cells.get(0).equalsIgnoreCase(name());
            if (cells.size() > 2 && cells.get(2).equalsIgnoreCase("HEADER")) {
                headings.clear();
                cells.forEach(cell -> headings.add(Header.key(cell)));
                return;
            }
            if (cells.size() != headings.size()
                    || !headings.containsAll(List.of("filesystemname", "quotatype", "name", "blockusage"))) {
                throw new IllegalArgumentException("the line does not fit a HEADER line above it");
            }
            UnaryOperator<String> cell = key -> headings.contains(key)
                    ? URLDecoder.decode(cells.get(headings.indexOf(key)).replace("+", "%2B"), UTF_8)
                    : "";
            StorageReport.Kind kind = kind(cell.apply("quotatype"));
            if (kind == null) {
                throw new IllegalArgumentException("the type of quota is none of USR, GRP and FILESET");
            }
            listing.add(
                    cell.apply("filesystemname"),
                    new StorageReport.Holding(
                            kind,
                            kind == StorageReport.Kind.PROJECT ? "" : cell.apply("filesetname"),
                            cell.apply("name"),
                            amount(
                                    text -> Sizes.bytes(text, 1024),
                                    cell.apply("blockusage"),
                                    cell.apply("blockquota"),
                                    cell.apply("blocklimit")),
                            amount(
                                    text -> Sizes.files(text, 1000),
                                    cell.apply("filesusage"),
                                    cell.apply("filesquota"),
                                    cell.apply("fileslimit"))));
        };
    }
}
