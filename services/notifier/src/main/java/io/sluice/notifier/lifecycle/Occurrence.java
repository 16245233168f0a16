package io.sluice.notifier.lifecycle;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Labels;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the records of one id have said.
 *
 * @param alert the record that opened it or, once it has risen, the last that raised it
 * @param opened in seconds since 1970
 */
public record Occurrence(Alert alert, long opened, @Nullable Alert resolution) {
    public static Occurrence of(Alert alert) {
        return new Occurrence(alert, alert.at(), null);
    }

    /** What a record makes of it; empty if that changes nothing. */
    public static Optional<Occurrence> after(@Nullable Occurrence known, Alert next) {
        if (next.state() == Alert.State.RESOLVED) {
            return known != null && known.isOpen()
                    ? Optional.of(new Occurrence(known.alert, known.opened, next))
                    : Optional.empty();
        }
        if (known == null) {
            return Optional.of(of(next));
        }
        return known.resolution == null && next.severity().compareTo(known.alert.severity()) > 0
                ? Optional.of(new Occurrence(next, known.opened, null))
                : Optional.empty();
    }

    public boolean isOpen() {
        return resolution == null && alert.state() == Alert.State.OPEN;
    }

    public Stage stage() {
        return resolution != null
                ? Stage.RESOLVED
                : Stage.valueOf(alert.severity().name());
    }

    /** As the API and the generic webhook spell it. */
    public String stateLabel() {
        return Labels.of((resolution == null ? alert : resolution).state());
    }

    public String severityLabel() {
        return Labels.of(alert.severity());
    }
}
