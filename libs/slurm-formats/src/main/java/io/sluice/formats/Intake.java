package io.sluice.formats;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.formats.grammar.Times;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One reading of one file or reply: what it may not say for itself, and where its findings go.
 *
 * @param seenAt when a live source was asked; null for a file, whose own times then say how recent it is
 */
public record Intake(SlurmFile.Options options, @Nullable Long seenAt, Findings findings) {
    public static final String NAMES_NO_CLUSTER =
            "the file does not name its cluster; name it with --cluster, or import it with files that do";

    private static final String UNNAMED = "unnamed";

    /** For a live source, which prints its times as seconds since 1970. */
    public static Intake live(String cluster, Findings findings) {
        return new Intake(
                new SlurmFile.Options(cluster, ZoneOffset.UTC, List.of(), false, SlurmFile.Origin.UNKNOWN),
                Instant.now().getEpochSecond(),
                findings);
    }

    /** The cluster of a record that names this one, or with empty text none. */
    public String cluster(String named) {
        String cluster = requireNonNullElse(options.cluster(), named);
        if (cluster.isEmpty()) {
            lacks(NAMES_NO_CLUSTER);
            return UNNAMED;
        }
        if (!Run.isClusterName(cluster)) {
            throw new FormatException("the file's cluster has no usable name; name it with --cluster");
        }
        return cluster;
    }

    /** When the source was asked or the file printed, or else now. */
    public long moment() {
        return requireNonNullElse(
                seenAt, requireNonNullElse(options.origin().at(), Instant.now().getEpochSecond()));
    }

    /** Refuses a file that cannot be imported. A dry run says so, and goes on to count what it can. */
    public void lacks(String cause) {
        if (!options.dryRun()) {
            throw new FormatException(cause);
        }
        findings.note("an import would be refused: " + cause);
    }

    /** Passes on the run of one record, or rejects the record if reading it throws {@link IllegalArgumentException}. */
    public void run(long line, String record, Supplier<Run> reader) {
        read(line, record, reader).ifPresent(this::run);
    }

    public void run(Run run) {
        if (run.overdue()) {
            findings.note(
                    "a job runs over a day past its time limit, so it may be a runaway whose end slurmdbd never got, and whose time is too long; see 'sacctmgr show runawayjobs'");
        }
        findings.run(run);
    }

    /** Returns the run, and tells if it lacks the GPUs that it asked for. */
    public Run withGpusChecked(Run run, boolean askedForGpus) {
        if (askedForGpus && run.start() != null && run.allocated().gpus() == 0) {
            findings.note(
                    "jobs asked for GPUs that the file does not show them holding, so GPU-seconds are too low; add gres/gpu to AccountingStorageTRES, and for running jobs export: "
                            + Exports.JOBS);
        }
        return run;
    }

    /**
     * Empty if the record was rejected.
     *
     * @param record names it in a rejection, as in "job 7"
     */
    public <T> Optional<T> read(long line, String record, Supplier<T> reader) {
        try {
            return Optional.of(reader.get());
        } catch (IllegalArgumentException e) {
            findings.rejected(line, record + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Null for no time. Throws {@link IllegalArgumentException} if the text is none. */
    public @Nullable Long time(String text, long notBefore) {
        return Times.epochSeconds(text, options.zone(), notBefore);
    }

    /** Parses a value, and names it in the failure. */
    public static <T> T value(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw wrongValue(name, text, e);
        }
    }

    public static IllegalArgumentException wrongValue(String name, String text, IllegalArgumentException cause) {
        String shown = text.length() > 60 ? text.substring(0, 60) + "..." : text;
        return new IllegalArgumentException(name + " '" + shown + "': " + cause.getMessage(), cause);
    }
}
