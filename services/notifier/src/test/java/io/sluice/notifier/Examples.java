package io.sluice.notifier;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Alert.Severity;
import io.sluice.contracts.Alert.Whose;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.lifecycle.Stage;
import io.sluice.notifier.wording.Wording;
import io.sluice.site.Notifications;
import io.sluice.site.SiteFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;

/** Alerts and settings for the tests. */
public final class Examples {
    public static final Instant NOON = Instant.parse("2027-03-10T12:00:00Z");
    public static final Whose ANA = new Whose("ana", "vision", "77", "It is named secret.");
    public static final Wording WORDING = new Wording(URI.create("https://hpc.example.edu"), ZoneId.of("UTC"));

    private Examples() {}

    /** The keys of 'notifier', with a mail server. */
    public static Notifications settings(String keys) {
        try {
            Path file = Files.createTempFile("site", ".yaml");
            Files.writeString(file, "notifier: {mail: {host: localhost, from: s@example.edu}, " + keys + "}");
            Notifications settings = SiteFile.read(file).notifier();
            Files.delete(file);
            return settings;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Alert alert(String place, Severity severity, boolean shared, Whose whose) {
        return new Alert(
                place,
                "down",
                "lab",
                severity,
                Alert.State.OPEN,
                NOON.getEpochSecond(),
                shared,
                new Alert.Words(
                        "Nodes down", place, place + " is down", "It does not answer.", "4 GPUs.", "Restart it."),
                whose,
                "/nodes?name=" + place + whose.user());
    }

    public static Alert shared(String place, Severity severity) {
        return alert(place, severity, true, Whose.NOBODY);
    }

    public static Alert as(Alert.State state, Alert alert) {
        return new Alert(
                alert.id(),
                alert.kind(),
                alert.cluster(),
                alert.severity(),
                state,
                alert.at(),
                alert.shared(),
                new Alert.Words("", "", "", "It is back.", "", ""),
                alert.whose(),
                alert.page());
    }

    public static Notice opening(Alert alert) {
        return new Notice(1, Occurrence.of(alert), Stage.NONE, NOON);
    }

    public static Notice resolution(Alert alert, Stage told) {
        return new Notice(1, new Occurrence(alert, alert.at(), as(Alert.State.RESOLVED, alert)), told, NOON);
    }
}
