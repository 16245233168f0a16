package io.sluice.slurm;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** One finding of the {@link Doctor}, in plain words and with the cure. */
public record Check(String cluster, String check, Status status, String detail) {
    public enum Status {
        OK,
        /** Totals are right, but something is missing or will fail. */
        WARNING,
        /** Figures are missing or wrong. */
        ERROR;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
