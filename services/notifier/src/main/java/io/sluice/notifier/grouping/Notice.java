package io.sluice.notifier.grouping;

import io.sluice.contracts.Alert;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.lifecycle.Stage;
import java.time.Instant;

/**
 * What one target is owed about one alert.
 *
 * @param number the alert's
 * @param arrival when the notifier learned of the alert's present stage
 */
public record Notice(long number, Occurrence occurrence, Stage told, Instant arrival) {
    public Alert alert() {
        return occurrence.alert();
    }

    /** One that was resolved before it was told goes with the openings, as one message that says both. */
    public Lane lane() {
        Stage stage = occurrence.stage();
        if (stage == Stage.RESOLVED) {
            return told == Stage.NONE ? Lane.USUAL : Lane.RESOLVED;
        }
        return stage == told ? Lane.REMINDER : stage == Stage.URGENT ? Lane.URGENT : Lane.USUAL;
    }
}
