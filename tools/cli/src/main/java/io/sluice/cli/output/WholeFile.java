package io.sluice.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a file that gets its name only once all of it is on disk. A link, pipe or device is written to directly. */
public final class WholeFile {
    public interface Content<T> {
        T write(Writer out) throws IOException;
    }

    private WholeFile() {}

    public static <T> T write(Path file, Content<T> content) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return fill(file, content);
        }
        Path part = Path.of(file + ".part");
        try {
            T result = fill(part, content);
            try (FileChannel written = FileChannel.open(part, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
            return result;
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private static <T> T fill(Path file, Content<T> content) throws IOException {
        try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
            return content.write(out);
        }
    }
}
