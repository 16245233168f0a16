package io.sluice.sending;

import io.sluice.sending.Undelivered.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Read at each use, so that a secret can be changed without a restart. */
public final class SecretFile {
    private SecretFile() {}

    public static String read(Path file) throws Undelivered {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new Undelivered(
                    Fault.TARGET, "cannot read " + file + ": " + e.getClass().getSimpleName());
        }
    }
}
