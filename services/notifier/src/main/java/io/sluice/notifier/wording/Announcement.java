package io.sluice.notifier.wording;

import io.sluice.contracts.Alert;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An outage, told as alerts: when it is announced, a day before, when it begins, and when an admin ends it or calls it off.
 * Their ids follow from its own, so they can be recorded any number of times.
 *
 * @param cluster empty for all
 */
public record Announcement(
        long id,
        String cluster,
        String text,
        Instant announced,
        Instant starts,
        @Nullable Instant expectedEnd,
        @Nullable Instant ended) {
    public static final String KIND = "outage";

    private static final Duration DAY = Duration.ofDays(1);

    /** Those that are to be told by now. */
    public List<Alert> alertsAt(Instant now, Wording wording) {
        boolean isPlanned = starts.isAfter(announced);
        boolean isCalledOff = ended != null && ended.isBefore(starts);
        String when = wording.time(starts) + (expectedEnd == null ? "" : " to " + wording.time(expectedEnd));
        List<Alert> alerts = new ArrayList<>();
        if (ended == null && now.isBefore(starts)) {
            Instant dayBefore = starts.minus(DAY);
            if (now.isBefore(announced.plus(DAY))) {
                alerts.add(alert("planned", Alert.State.ONCE, announced, "Planned outage from " + when, text));
            } else if (!now.isBefore(dayBefore) && dayBefore.isAfter(announced.plus(DAY))) {
                alerts.add(alert("soon", Alert.State.ONCE, dayBefore, "Reminder: outage from " + when, text));
            }
        } else if (!isCalledOff) {
            alerts.add(alert(
                    "on",
                    Alert.State.OPEN,
                    starts,
                    (isPlanned ? "Planned outage" : "Outage") + " now, from " + when,
                    text));
        }
        if (ended != null) {
            alerts.add(alert(
                    "on",
                    Alert.State.RESOLVED,
                    ended,
                    "The outage is over",
                    "It began at " + wording.time(starts) + "."));
            if (isCalledOff) {
                alerts.add(alert("off", Alert.State.ONCE, ended, "Called off: the outage from " + when, text));
            }
        }
        return alerts;
    }

    private Alert alert(String step, Alert.State state, Instant at, String title, String words) {
        return new Alert(
                KIND + "/" + id + "/" + step,
                KIND,
                cluster,
                starts.isAfter(announced) ? Alert.Severity.WARNING : Alert.Severity.URGENT,
                state,
                at.getEpochSecond(),
                true,
                new Alert.Words("Outages", "", title, words, "", ""),
                Alert.Whose.NOBODY,
                "/");
    }
}
