package io.sluice.formats.sacct;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.RunDraft;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.States;
import io.sluice.formats.grammar.Times;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one line into a run. */
final class SacctLine {
    private static final int MAX_QUOTED = 60;
    private static final Pattern STEP = Pattern.compile("[\\d_+]+\\.(\\d+(\\+\\d+)?|[A-Za-z]+)");

    private final Layout layout;
    private final List<String> cells;
    private final SlurmFile.Options options;

    SacctLine(Layout layout, List<String> cells, SlurmFile.Options options) {
        this.layout = layout;
        this.cells = cells;
        this.options = options;
    }

    /** Null for a step. Throws {@link IllegalArgumentException} with the cause. */
    @Nullable
    Run toRun() {
        Column id = layout.has(Column.JOB_ID_RAW) ? Column.JOB_ID_RAW : Column.JOB_ID;
        if (text(id).indexOf('.') > 0 && STEP.matcher(text(id)).matches()) {
            return null;
        }
        RunDraft run = new RunDraft();
        run.jobId = value(id, SacctLine::rawId);
        run.cluster = options.cluster() == null ? text(Column.CLUSTER) : options.cluster();
        run.label = text(Column.JOB_ID);
        run.name = layout.cell(cells, Column.JOB_NAME);
        run.user = text(Column.USER);
        run.account = text(Column.ACCOUNT);
        run.partition = text(Column.PARTITION);
        run.qos = text(Column.QOS);
        run.state = value(Column.STATE, States::parse);
        run.timeLimitSeconds = value(Column.TIME_LIMIT, text -> Optional.ofNullable(Durations.limitSeconds(text)))
                .orElse(null);
        run.nodes = text(Column.NODE_LIST);
        run.requested = value(Column.REQ_TRES, Tres::parse);
        run.allocated = value(Column.ALLOC_TRES, Tres::parse);
        if (run.allocated.isEmpty()) {
            Column cpus = text(Column.ALLOC_CPUS).isEmpty() ? Column.REQ_CPUS : Column.ALLOC_CPUS;
            run.cpus = value(
                    cpus, text -> text.isEmpty() ? 0 : Tres.parse("cpu=" + text).cpus());
        }
        readTimes(run);
        return run.toRun();
    }

    private void readTimes(RunDraft run) {
        Long submit = time(Column.SUBMIT, 0);
        if (submit == null) {
            throw new IllegalArgumentException("Submit is missing, and a run is known by it");
        }
        run.submit = submit;
        run.eligible = time(Column.ELIGIBLE, submit);
        if (layout.has(Column.ELAPSED_RAW)) {
            run.elapsed = value(
                    Column.ELAPSED_RAW,
                    text -> wholeNumber(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text));
        } else if (layout.has(Column.ELAPSED)) {
            run.elapsed = value(Column.ELAPSED, Durations::seconds);
        }
        Long start = time(Column.START, submit);
        Long end = time(Column.END, start == null ? submit : start + requireNonNullElse(run.elapsed, 0L));
        if (run.elapsed != null && start != null && end != null && end - start > run.elapsed) {
            Long laterStart = time(Column.START, end - run.elapsed);
            start = Objects.equals(laterStart, end - run.elapsed) ? laterStart : start;
        }
        if (run.elapsed == null && start != null && end != null && layout.has(Column.SUSPENDED)) {
            run.elapsed = end - start - value(Column.SUSPENDED, Durations::seconds);
        }
        run.start = start;
        run.end = end;
    }

    private static long rawId(String text) {
        if (text.indexOf('.') < 0 && (text.indexOf('_') > 0 || text.indexOf('+') > 0)) {
            throw new IllegalArgumentException(
                    "a part of an array or heterogeneous job is known only by its raw id; add the column JobIDRaw");
        }
        return wholeNumber(text);
    }

    private static long wholeNumber(String text) {
        try {
            if (text.length() <= 12) {
                return Long.parseUnsignedLong(text);
            }
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("not a whole number", e);
        }
        throw new IllegalArgumentException("not a whole number of at most 12 digits");
    }

    private @Nullable Long time(Column column, long notBefore) {
        return value(column, text -> Optional.ofNullable(Times.epochSeconds(text, options.zone(), notBefore)))
                .orElse(null);
    }

    private String text(Column column) {
        return layout.cell(cells, column).strip();
    }

    private <T> T value(Column column, Function<String, T> parser) {
        String text = text(column);
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
            throw new IllegalArgumentException(layout.heading(column) + " '" + shown + "': " + e.getMessage(), e);
        }
    }
}
