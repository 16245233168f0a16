package io.sluice.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the kernel's folders, whose entries come and go at any moment. */
final class Folders {
    private Folders() {}

    /** Empty if the folder is gone. */
    static List<Path> list(Path folder, String glob) {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            entries.forEach(found::add);
            return List.copyOf(found);
        } catch (IOException | DirectoryIteratorException e) {
            return List.of();
        }
    }

    /** Empty if the file is gone. */
    static String text(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    /** The number after a key that begins a line. */
    static @Nullable Long number(String text, String key) {
        Matcher line =
                Pattern.compile("(?m)^" + key + ":?[ \\t]*(\\d{1,18})\\b").matcher(text);
        return line.find() ? Long.valueOf(line.group(1)) : null;
    }
}
