package io.sluice.formats.storage;

import io.sluice.contracts.StorageReport;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** repquota, quota and Lustre's lfs quota. A row has KiB used, two limits and perhaps a grace, and then the same for files. */
public final class QuotaTools extends StorageFormat {
    private static final Pattern OF_DEVICE = Pattern.compile("\\*\\*\\* Report for (\\w+) quotas on device (\\S+)");
    private static final Pattern OF_LUSTRE = Pattern.compile("Disk (\\w+) quotas");
    private static final Pattern OF_OWNER = Pattern.compile("Disk quotas for (\\w+) (.+) \\(\\wid \\d+\\):.*");

    private static final String AMOUNTS = "(" + Sizes.AMOUNT + ") +(" + Sizes.AMOUNT + ") +(" + Sizes.AMOUNT + ")";
    private static final Pattern ROW =
            Pattern.compile("(.+?) (?:[-+]{2} )?" + AMOUNTS + "(?: \\S+)?? " + AMOUNTS + "(?: \\S+)?");

    /** Headings, and what stands around the rows. */
    private static final Pattern PROSE = Pattern.compile(
            "(?i)(?:Filesystem|User|Group|Project) (?:quota_id|used|kbytes|blocks|space) .*|Block (grace|limits).*|Space limits.*|\\wid \\d+ is using default.*|Some errors happened.*|The data in .*");

    @Override
    public String name() {
        return "quota";
    }

    @Override
    boolean isOwn(String line) {
        return Stream.of(OF_DEVICE, OF_LUSTRE, OF_OWNER)
                .anyMatch(title -> title.matcher(line.strip()).matches());
    }

    @Override
    Consumer<String> reader(Listing listing) {
        return new Reader(listing);
    }

    private static final class Reader implements Consumer<String> {
        private static final int MAX_LINE = 2000;

        private final Listing listing;
        private StorageReport.@Nullable Kind kind;
        private String filesystem = "";
        private String owner = "";

        /** A long name stands on a line of its own. */
        private String wrapped = "";

        Reader(Listing listing) {
            this.listing = listing;
        }

        @Override
        public void accept(String text) {
            if (text.length() > MAX_LINE) {
                throw new IllegalArgumentException("the line is too long for a row of usage");
            }
            String line = text.strip().replaceAll("\\s+", " ");
            Matcher device = OF_DEVICE.matcher(line);
            Matcher lustre = OF_LUSTRE.matcher(line);
            Matcher one = OF_OWNER.matcher(line);
            if (device.matches()) {
                begin(device.group(1), device.group(2), "");
            } else if (lustre.matches()) {
                begin(lustre.group(1), "", "");
            } else if (one.matches()) {
                begin(one.group(1), "", one.group(2));
                listing.whole = false;
            } else if (line.startsWith("*** Status")
                    || line.startsWith("Statistics:")
                    || line.startsWith("Disk default")) {
                kind = null;
            } else if (kind != null && !PROSE.matcher(line).matches()) {
                row(kind, line);
            }
        }

        private void begin(String word, String ofFilesystem, String ofOwner) {
            kind = kind(word);
            filesystem = ofFilesystem;
            owner = ofOwner;
            wrapped = "";
        }

        private void row(StorageReport.Kind of, String line) {
            if (wrapped.isEmpty() && !line.contains(" ") && filesystem.isEmpty()) {
                wrapped = line + " ";
                return;
            }
            Matcher row = ROW.matcher(wrapped + line);
            wrapped = "";
            if (!row.matches()) {
                throw new IllegalArgumentException("the line is no row of usage and limits");
            }
            // A row begins with what its title has not told: the file system, the owner, or both.
            String[] names = (filesystem.isEmpty() ? row.group(1) + " " + owner : filesystem + " " + row.group(1))
                    .strip()
                    .split(" ", 2);
            if (names.length < 2) {
                throw new IllegalArgumentException("the row lacks its file system or its owner");
            }
            listing.add(
                    names[0],
                    new StorageReport.Holding(
                            of,
                            "",
                            names[1].replaceFirst("^#(?=\\d+$)", ""),
                            amount(size -> Sizes.bytes(size, 1024), row.group(2), row.group(3), row.group(4)),
                            amount(count -> Sizes.files(count, 1000), row.group(5), row.group(6), row.group(7))));
        }
    }
}
