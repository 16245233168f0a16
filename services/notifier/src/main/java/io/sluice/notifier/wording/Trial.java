package io.sluice.notifier.wording;

import io.sluice.contracts.Alert;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.lifecycle.Stage;
import java.time.Instant;

/** An alert that is made up, to try a route or to show what a mail looks like. */
public final class Trial {
    public static final String KIND = "test";

    private Trial() {}

    public static Notice of(
            String kind, String cluster, Alert.Severity severity, boolean shared, Alert.Whose whose, Instant now) {
        Alert.Words words = new Alert.Words(
                "", "", "A test of Sluice's alerts", "An admin is trying where alerts go.", "None.", "Nothing.");
        Alert alert = new Alert(
                KIND, kind, cluster, severity, Alert.State.ONCE, now.getEpochSecond(), shared, words, whose, "/alerts");
        return new Notice(0, Occurrence.of(alert), Stage.NONE, now);
    }
}
