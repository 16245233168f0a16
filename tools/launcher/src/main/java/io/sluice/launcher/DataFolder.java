package io.sluice.launcher;

import io.sluice.contracts.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder with all of one installation's state. Only its owner can enter it, which guards everything inside. */
public record DataFolder(Path root) {
    /** Under this it remembers the cluster that was found through Slurm's commands. */
    public static final String FOUND_CLUSTER = "found-cluster";

    private static final String MARK = "sluice-data";

    public DataFolder {
        root = root.toAbsolutePath().normalize();
    }

    public boolean exists() {
        return Files.exists(root.resolve(MARK));
    }

    /** Makes the folder if it is missing or empty, and refuses one that holds something else. */
    public void create() throws IOException {
        Files.createDirectories(root);
        if (!exists()) {
            try (Stream<Path> entries = Files.list(root)) {
                if (entries.anyMatch(entry -> !entry.endsWith("lost+found"))) {
                    throw new Failure(root + " is neither empty nor a data folder of Sluice; name another with --data");
                }
            }
        }
        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
        if (!exists()) {
            write(root.resolve(MARK), "This is a data folder of Sluice.\n");
        }
    }

    /** A folder inside, made if it is missing. */
    public Path folder(String name) throws IOException {
        return Files.createDirectories(root.resolve(name));
    }

    public Path log(String name) throws IOException {
        return folder("logs").resolve(name + ".log");
    }

    /** The file of a secret, which is generated when it is first asked for. */
    public Path secretFile(String name) throws IOException {
        Path file = folder("secrets").resolve(name);
        if (!Files.exists(file)) {
            write(file, Secrets.generate());
        }
        return file;
    }

    public String secret(String name) throws IOException {
        return readSecret(secretFile(name));
    }

    /** A small thing remembered between commands. */
    public Optional<String> recall(String name) throws IOException {
        try {
            return Optional.of(Files.readString(root.resolve("state").resolve(name)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    public void remember(String name, String value) throws IOException {
        write(folder("state").resolve(name), value);
    }

    public void forget(String name) throws IOException {
        Files.deleteIfExists(root.resolve("state").resolve(name));
    }

    static String readSecret(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new Failure("cannot read the secret in " + file, e);
        }
    }

    /** Whole or not at all, on disk when it returns, and for the owner alone. */
    public static void write(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), ".", ".new");
        try {
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
