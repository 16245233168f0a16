package io.sluice.collector.reconcile;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sluice.contracts.Run;
import io.sluice.kit.api.Shown;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A run on which Sluice and slurmdbd disagree.
 *
 * @param job null for a record that could not be read
 */
public record Difference(
        String cluster, @Nullable String job, @Nullable Instant submit, Kind kind, String detail) {
    public enum Kind {
        /** Only slurmdbd has it. */
        MISSING,
        DIFFERS,
        /** Neither has an end, and the controller no longer lists it. */
        VANISHED,
        /** Only Sluice has it: slurmdbd has purged it or not got it, or it was imported in a wrong time zone. */
        EXTRA,
        UNREADABLE;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private record Field(String name, Function<Run, @Nullable Object> value) {}

    /** All that a total depends on. */
    private static final List<Field> FIELDS = List.of(
            new Field("state", Run::state),
            new Field("start", run -> Shown.time(run.start())),
            new Field("end", run -> Shown.time(run.end())),
            new Field("active seconds", Run::activeSeconds),
            new Field("TRES", Run::recorded),
            new Field("user", Run::user),
            new Field("account", Run::account),
            new Field("partition", Run::partition),
            new Field("QOS", Run::qos));

    /** Empty if they agree. */
    static Optional<Difference> between(@Nullable Run ours, Run slurms) {
        if (ours == null) {
            return Optional.of(of(slurms, Kind.MISSING, "only slurmdbd has it"));
        }
        String detail = FIELDS.stream()
                .filter(field ->
                        !Objects.equals(field.value().apply(ours), field.value().apply(slurms)))
                .map(field -> field.name() + " " + field.value().apply(ours) + " here, "
                        + field.value().apply(slurms) + " in slurmdbd")
                .collect(Collectors.joining("; "));
        return detail.isEmpty() ? Optional.empty() : Optional.of(of(slurms, Kind.DIFFERS, detail));
    }

    static Difference of(Run run, Kind kind, String detail) {
        return new Difference(run.cluster(), run.job(), Instant.ofEpochSecond(run.submit()), kind, detail);
    }
}
