package io.sluice.launcher;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;

/** The addresses of a Sluice that is up, as its launcher has noted them in the data folder. */
public record Running(URI api, Realm realm) {
    private static final String NOTE = "running";

    /** Empty while it is down or still starting. */
    public static Optional<Running> in(DataFolder data) throws IOException {
        if (!new Processes(data).isUp()) {
            return Optional.empty();
        }
        return data.recall(NOTE)
                .map(note -> note.split("\n"))
                .map(lines -> new Running(URI.create(lines[0]), new Realm(URI.create(lines[1]), URI.create(lines[2]))));
    }

    void note(DataFolder data) throws IOException {
        data.remember(NOTE, api + "\n" + realm.address() + "\n" + realm.forBrowsers());
    }

    static void erase(DataFolder data) throws IOException {
        data.forget(NOTE);
    }
}
