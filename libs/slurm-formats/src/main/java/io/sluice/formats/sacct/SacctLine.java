package io.sluice.formats.sacct;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Exports;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Gres;
import io.sluice.formats.grammar.Memory;
import io.sluice.formats.grammar.States;
import io.sluice.formats.text.Dialect;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one record into a run, or into a step of one. */
final class SacctLine {
    private static final Pattern STEP = Pattern.compile("[\\d_+]+[.,](\\d+(\\+\\d+)?|[A-Za-z]+\\+?|\\d*\\+)");

    private static final List<Column> OF_JOBS_ONLY =
            List.of(Column.USER, Column.PARTITION, Column.QOS, Column.TIME_LIMIT);

    private final Layout layout;
    private final List<String> cells;
    private final Intake intake;
    private final Column idColumn;

    SacctLine(Layout layout, List<String> cells, Intake intake) {
        this.layout = layout;
        this.cells = cells;
        this.intake = intake;
        this.idColumn = layout.has(Column.JOB_ID_RAW) ? Column.JOB_ID_RAW : Column.JOB_ID;
    }

    /** The id of the job, or of the job whose step this is. */
    String job() {
        String id = text(idColumn);
        int end = Math.max(id.indexOf('.'), id.indexOf('[') < 0 ? id.indexOf(',') : -1);
        return end < 0 ? id : id.substring(0, end);
    }

    /**
     * A spreadsheet saves the step 7.0 as 7, and some tools save the job 7 as 7.0. Only a job has a user, a partition or a limit.
     *
     * @param above the last record that was no step
     */
    boolean isStep(@Nullable SacctLine above) {
        String id = text(idColumn);
        if (id.length() > job().length() && STEP.matcher(id).matches()) {
            return !(id.endsWith(".0") && isOwned());
        }
        return above != null && id.equals(above.job()) && !isOwned() && (above.isOwned() || isWithin(above));
    }

    /** A step is submitted when it starts, which is while its job's run lasts. */
    private boolean isWithin(SacctLine job) {
        Long start = time(Column.START);
        Long jobEnd = job.time(Column.END);
        boolean startsTheNextRun =
                job.text(Column.STATE).equalsIgnoreCase(RunState.RESIZING.name()) && Objects.equals(start, jobEnd);
        return start != null
                && text(Column.SUBMIT).equals(text(Column.START))
                && start >= requireNonNullElse(job.time(Column.START), Long.MAX_VALUE)
                && (jobEnd == null
                        ? time(Column.END) == null || !text(Column.SUBMIT).equals(job.text(Column.SUBMIT))
                        : start <= jobEnd)
                && !startsTheNextRun;
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    Run toRun() {
        requireUncut(column -> column.matters() || column == Column.NODE_LIST);
        RunDraft run = new RunDraft();
        run.jobId = rawId();
        run.cluster = intake.cluster(text(Column.CLUSTER));
        run.label = text(Column.JOB_ID).endsWith(".0") ? "" : text(Column.JOB_ID);
        run.name = layout.dialect instanceof Dialect.FixedWidth
                ? text(Column.JOB_NAME)
                : layout.cell(cells, Column.JOB_NAME);
        run.user = text(Column.USER);
        run.account = text(Column.ACCOUNT);
        run.partition = text(Column.PARTITION);
        run.qos = text(Column.QOS);
        run.state = value(Column.STATE, States::parse);
        run.timeLimitSeconds = value(Column.TIME_LIMIT, text -> Optional.ofNullable(Durations.limitSeconds(text)))
                .orElse(null);
        run.nodes = text(Column.NODE_LIST);
        readAmounts(run);
        run.elapsed = elapsed();
        run.readTimes(intake, text(Column.SUBMIT), text(Column.ELIGIBLE), text(Column.START), text(Column.END));
        if (run.elapsed == null && run.start != null && run.end != null && layout.has(Column.SUSPENDED)) {
            run.elapsed = run.end - run.start - value(Column.SUSPENDED, Durations::seconds);
        }
        if (run.state == RunState.RUNNING && run.end != null) {
            intake.findings()
                    .note(
                            "a running job has an end, so sacct -T has cut times to its window, and runs that cross it are too short; export it with: "
                                    + Exports.RUNS);
        }
        return intake.withGpusChecked(
                run.toRun(), layout.has(Column.REQ_GRES) && Gres.asksForGpus(text(Column.REQ_GRES)));
    }

    /** For a dry run on a listing that cannot be imported: a run that has the record's seconds and amounts, at a made-up time. */
    Run toCountedRun() {
        requireUncut(column -> column == idColumn || column == Column.ALLOC_TRES || column == Column.REQ_TRES);
        RunDraft run = new RunDraft();
        run.jobId = madeUpId();
        run.cluster = intake.cluster(text(Column.CLUSTER));
        run.state = layout.has(Column.STATE) ? value(Column.STATE, States::parse) : RunState.COMPLETED;
        readAmounts(run);
        if (run.allocated.isEmpty()) {
            run.allocated = run.requested
                    .with(Tres.CPU, Math.max(run.cpus, run.requested.cpus()))
                    .with(Tres.NODE, 1);
        }
        Long start = time(Column.START);
        Long end = time(Column.END);
        run.elapsed = requireNonNullElse(elapsed(), start == null || end == null ? 0 : end - start);
        run.submit = Stream.of(time(Column.SUBMIT), start, end)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(1L);
        run.start = run.submit;
        run.end = run.submit + run.elapsed;
        return run.toRun();
    }

    /** The CPU time of the step, or of all the job's steps; zero if it is not known. */
    long cpuMillis() {
        return layout.has(Column.TOTAL_CPU)
                ? measure(Column.TOTAL_CPU, Durations::millis)
                : measure(Column.USER_CPU, Durations::millis) + measure(Column.SYSTEM_CPU, Durations::millis);
    }

    /** What all the step's tasks used at their peaks; zero if it is not known. */
    long memoryKib() {
        long total = measure(
                Column.TRES_USED,
                used -> Stream.of(used.split(","))
                        .filter(entry -> entry.startsWith("mem="))
                        .mapToLong(entry -> Memory.usedKib(entry.substring(4)))
                        .sum());
        return total > 0
                ? total
                : Math.max(
                        measure(Column.MAX_RSS, Memory::usedKib),
                        measure(Column.AVE_RSS, Memory::usedKib) * measure(Column.TASKS, Counts::scaled));
    }

    private boolean isOwned() {
        return OF_JOBS_ONLY.stream().anyMatch(column -> !text(column).isEmpty());
    }

    private void requireUncut(Predicate<Column> needed) {
        if (layout.dialect instanceof Dialect.FixedWidth) {
            for (Column column : layout.columns) {
                // What is left of a state still tells which it is.
                if (needed.test(column) && column != Column.STATE && layout.dialect.isCut(text(column))) {
                    throw new IllegalArgumentException(layout.heading(column) + " '" + text(column)
                            + "' is cut off; export it with: " + Exports.RUNS);
                }
            }
        }
    }

    private long rawId() {
        String id = text(idColumn);
        if (id.indexOf('.') >= 0 || (id.indexOf('_') <= 0 && id.indexOf('+') <= 0)) {
            return value(idColumn, Counts::whole);
        }
        String cause = "a part of an array or heterogeneous job is known only by its raw id; add the column JobIDRaw";
        if (!intake.options().dryRun()) {
            throw new IllegalArgumentException("JobID '" + id + "': " + cause);
        }
        intake.findings().note("an import would reject lines that are counted here: " + cause);
        return madeUpId();
    }

    /** The same for the same id, and above all raw ids. */
    private long madeUpId() {
        if (!Column.JOB_ID.couldHold(job())) {
            throw new IllegalArgumentException("the line has no job id");
        }
        return UUID.nameUUIDFromBytes(job().getBytes(UTF_8)).getMostSignificantBits() >>> 2 | 1L << 62;
    }

    private void readAmounts(RunDraft run) {
        run.requested = value(Column.REQ_TRES, Tres::parse);
        run.allocated = value(Column.ALLOC_TRES, Tres::parse);
        if (run.allocated.cpus() == 0) {
            long cpus = value(Column.ALLOC_CPUS, Counts::scaled);
            run.cpus = cpus > 0 ? cpus : value(Column.REQ_CPUS, Counts::scaled);
            if (!run.allocated.isEmpty() || (layout.has(Column.ALLOC_GRES) && !layout.has(Column.ALLOC_TRES))) {
                run.allocated = run.allocated.with(Tres.CPU, run.cpus > 0 ? run.cpus : run.requested.cpus());
            }
        }
        if (!text(Column.ALLOC_GRES).isEmpty()) {
            run.allocated = run.allocated.withGpus(value(Column.ALLOC_GRES, gres -> Gres.asTres(Gres.parse(gres))));
        }
        if (run.requested.count(Tres.MEMORY) == 0 && layout.has(Column.REQ_MEM)) {
            long cpus = Math.max(measure(Column.ALLOC_CPUS, Counts::scaled), measure(Column.REQ_CPUS, Counts::scaled));
            long nodes =
                    Math.max(measure(Column.NODE_COUNT, Counts::scaled), measure(Column.REQ_NODES, Counts::scaled));
            run.requested = run.requested.with(
                    Tres.MEMORY, measure(Column.REQ_MEM, text -> Memory.requestedMib(text, cpus, nodes)));
        }
        if (run.requested.cpus() == 0) {
            run.requested = run.requested.with(Tres.CPU, measure(Column.REQ_CPUS, Counts::scaled));
        }
    }

    private @Nullable Long elapsed() {
        if (layout.has(Column.ELAPSED_RAW)) {
            return value(Column.ELAPSED_RAW, Counts::whole);
        }
        return layout.has(Column.ELAPSED) ? value(Column.ELAPSED, Durations::seconds) : null;
    }

    private @Nullable Long time(Column column) {
        return value(column, text -> Optional.ofNullable(intake.time(text, 0))).orElse(null);
    }

    /** A value on which no total depends is no reason to reject a run. If it cannot be read it is zero, for unknown. */
    private long measure(Column column, ToLongFunction<String> parser) {
        String text = text(column);
        try {
            return text.isEmpty() ? 0 : parser.applyAsLong(text);
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }

    private String text(Column column) {
        return layout.cell(cells, column).strip();
    }

    private <T> T value(Column column, Function<String, T> parser) {
        String text = text(column);
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw Intake.wrongValue(layout.heading(column), text, e);
        }
    }
}
