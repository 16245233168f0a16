package io.sluice.formats.grammar;

import io.sluice.contracts.RunState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Slurm's job states and flags. */
public final class States {
    private static final Map<String, RunState> BASE =
            Arrays.stream(RunState.values()).collect(Collectors.toUnmodifiableMap(RunState::name, state -> state));

    /** Flags that Slurm prints in place of the state. */
    private static final Map<String, RunState> FLAGS = Map.of(
            "COMPLETING", RunState.RUNNING,
            "CONFIGURING", RunState.RUNNING,
            "SIGNALING", RunState.RUNNING,
            "STAGE_OUT", RunState.RUNNING,
            "STOPPED", RunState.RUNNING,
            "REQUEUE_FED", RunState.PENDING,
            "REQUEUE_HOLD", RunState.PENDING,
            "RESV_DEL_HOLD", RunState.PENDING,
            "SPECIAL_EXIT", RunState.PENDING,
            "EXPEDITING", RunState.PENDING);

    private States() {}

    /** Reads one state, such as COMPLETED or "CANCELLED by 1003". */
    public static RunState parse(String text) {
        int blank = text.indexOf(' ');
        String word = (blank < 0 ? text : text.substring(0, blank)).toUpperCase(Locale.ROOT);
        RunState state = BASE.getOrDefault(word, FLAGS.get(word));
        if (state == null && word.length() > 7 && word.endsWith("+")) {
            // Cut to the width of its column.
            state = BASE.values().stream()
                    .filter(known -> known.name().startsWith(word.substring(0, word.length() - 1)))
                    .findFirst()
                    .orElse(null);
        }
        if (state == null) {
            throw new IllegalArgumentException("not a job state of Slurm");
        }
        return state;
    }

    /** Reads the controller's state and flags. A job that it is requeueing or resizing has not ended for it. */
    public static RunState ofController(List<String> words) {
        if (words.contains(RunState.REVOKED.name())) {
            return RunState.REVOKED;
        }
        RunState state = parse(words.isEmpty() ? "" : words.get(0));
        return state == RunState.REQUEUED ? RunState.PENDING : state == RunState.RESIZING ? RunState.RUNNING : state;
    }

    /** Reads a base state followed by flags, as slurmdbd's records have them, and names it as sacct would. */
    public static RunState ofRecord(List<String> words) {
        return Stream.of(RunState.REQUEUED, RunState.RESIZING, RunState.REVOKED)
                .filter(flag -> words.contains(flag.name()))
                .findFirst()
                .orElseGet(() -> parse(words.isEmpty() ? "" : words.get(0)));
    }
}
