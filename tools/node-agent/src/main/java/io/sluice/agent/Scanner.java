package io.sluice.agent;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.StorageReport;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Walks a folder at a limited pace, for old files and for Python environments. It opens no file, follows no link and changes nothing. */
final class Scanner extends SimpleFileVisitor<Path> {
    private static final int MAX_FINDINGS = 20_000;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_PATH = 500;

    private record Place(StorageReport.Sign sign, int uid, String path) {}

    private static final class Tally {
        long files;
        long bytes;
    }

    private final Path top;
    private final @Nullable Instant oldBefore;
    private final long nanosAFile;
    private final Map<Place, Tally> tallies = new HashMap<>();
    private final Map<Integer, String> owners = new HashMap<>();
    private long due = System.nanoTime();
    private long files;
    private long unreadable;
    private @Nullable Path environment;
    private @Nullable Tally ofEnvironment;

    private Scanner(Path top, @Nullable Instant oldBefore, long filesPerSecond) {
        this.top = top;
        this.oldBefore = oldBefore;
        this.nanosAFile = 1_000_000_000 / filesPerSecond;
    }

    /** A file is old if it has been neither read nor written for the days. */
    static StorageReport.Scan scan(Settings.Scan scan, long filesPerSecond, Instant now) throws IOException {
        Scanner scanner = new Scanner(
                scan.folder().toRealPath(),
                scan.purgeDays() == null ? null : now.minus(Duration.ofDays(scan.purgeDays())),
                filesPerSecond);
        Files.walkFileTree(scanner.top, Set.of(), MAX_DEPTH, scanner);
        return new StorageReport.Scan(
                scanner.top.toString(),
                scan.purgeDays(),
                scanner.files,
                scanner.unreadable,
                scanner.tallies.entrySet().stream()
                        .map(found -> new StorageReport.Finding(
                                found.getKey().sign(),
                                requireNonNull(scanner.owners.get(found.getKey().uid())),
                                found.getKey().path(),
                                found.getValue().files,
                                found.getValue().bytes))
                        .toList());
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        pace();
        if (environment == null) {
            boolean isConda = Files.isDirectory(folder.resolve("conda-meta"), LinkOption.NOFOLLOW_LINKS);
            if (isConda || Files.isRegularFile(folder.resolve("pyvenv.cfg"), LinkOption.NOFOLLOW_LINKS)) {
                environment = folder;
                ofEnvironment = tally(isConda ? StorageReport.Sign.CONDA : StorageReport.Sign.VENV, folder, folder);
            }
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
        unreadable += failure == null ? 0 : 1;
        if (folder.equals(environment)) {
            environment = null;
            ofEnvironment = null;
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        pace();
        files++;
        count(ofEnvironment, attributes);
        if (oldBefore != null
                && attributes.isRegularFile()
                && attributes.lastModifiedTime().toInstant().isBefore(oldBefore)
                && attributes.lastAccessTime().toInstant().isBefore(oldBefore)) {
            count(
                    tally(
                            StorageReport.Sign.OLD_FILES,
                            file,
                            file.getNameCount() > top.getNameCount() + 1
                                    ? top.resolve(file.getName(top.getNameCount()))
                                    : top),
                    attributes);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (file.equals(top)) {
            throw failure;
        }
        unreadable += failure instanceof NoSuchFileException ? 0 : 1;
        return FileVisitResult.CONTINUE;
    }

    /** Past the limit, the rest of an owner's findings count under the scanned folder. Null if the entry is gone. */
    private @Nullable Tally tally(StorageReport.Sign sign, Path owned, Path path) {
        try {
            int uid = (Integer) Files.getAttribute(owned, "unix:uid", LinkOption.NOFOLLOW_LINKS);
            if (!owners.containsKey(uid)) {
                owners.put(uid, Files.getOwner(owned, LinkOption.NOFOLLOW_LINKS).getName());
            }
            Place place = new Place(sign, uid, path.toString());
            boolean fits = tallies.containsKey(place)
                    || (tallies.size() < MAX_FINDINGS && place.path().length() <= MAX_PATH);
            return tallies.computeIfAbsent(fits ? place : new Place(sign, uid, top.toString()), _ -> new Tally());
        } catch (IOException e) {
            return null;
        }
    }

    private static void count(@Nullable Tally tally, BasicFileAttributes file) {
        if (tally != null) {
            tally.files++;
            tally.bytes += file.size();
        }
    }

    /** Sleeps a tenth of a second at a time, and never hurries to make up for a slow stretch. */
    private void pace() {
        long now = System.nanoTime();
        due = Math.max(due, now) + nanosAFile;
        if (due - now > 100_000_000) {
            LockSupport.parkNanos(due - now);
        }
    }
}
