package io.sluice.tests;

import io.sluice.launcher.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keycloak's build takes 20 s in each new data folder, so those of {@link Product#up} and {@link TestServers} share one. */
final class Programs {
    private static final String NAME = "programs";
    private static final Path KEPT = Product.ROOT.resolve("tests/target/" + NAME + "-" + Product.FORK);

    private Programs() {}

    /** Before a start. */
    static void lendTo(DataFolder data) throws IOException {
        data.create();
        copy(KEPT, data.root().resolve(NAME));
    }

    /** After a start. */
    static void keepFrom(DataFolder data) {
        copy(data.root().resolve(NAME), KEPT);
    }

    private static void copy(Path from, Path to) {
        if (Files.exists(from) && !Files.exists(to)) {
            Shell.run(Map.of(), "", List.of("cp", "--archive", from.toString(), to.toString()))
                    .ok();
        }
    }
}
