package io.sluice.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;

/** Unpacks the servers that the build has fetched. */
final class Archives {
    /** Fills a new folder. */
    interface Filler {
        void fill(Path draft) throws IOException, InterruptedException;
    }

    private Archives() {}

    /** Makes a folder unless it exists, so that an interrupted attempt leaves none. */
    static Path once(Path folder, Filler filler) throws IOException, InterruptedException {
        if (!Files.exists(folder)) {
            Path draft = folder.resolveSibling(folder.getFileName() + ".new");
            if (Files.exists(draft)) {
                PathUtils.deleteDirectory(draft);
            }
            filler.fill(Files.createDirectories(draft));
            Files.move(draft, folder);
        }
        return folder;
    }

    static void untar(InputStream tar, Path folder) throws IOException {
        try (TarArchiveInputStream entries = new TarArchiveInputStream(tar)) {
            for (TarArchiveEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                Path target = entry.resolveIn(folder);
                Files.createDirectories(entry.isDirectory() ? target : target.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(entries, target);
                    Files.setPosixFilePermissions(
                            target,
                            PosixFilePermissions.fromString((entry.getMode() & 0100) == 0 ? "rw-------" : "rwx------"));
                }
            }
        }
    }
}
