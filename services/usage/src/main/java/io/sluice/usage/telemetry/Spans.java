package io.sluice.usage.telemetry;

import io.sluice.contracts.RunState;
import io.sluice.kit.db.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** When each run of some jobs held its nodes. Samples know a job's id and not its run, which is found by time. */
final class Spans {
    private record Span(long submit, long start, @Nullable Long end, boolean resized) {}

    private record Job(String cluster, long id) {}

    /** The latest first. */
    private final Map<Job, List<Span>> byJob = new HashMap<>();

    Spans(Sql sql, LongStream jobs) {
        sql.stream(
                "select cluster, job_id, submit, start, finish, state from usage.run where job_id = any(?) and start is not null order by start desc, submit desc",
                row -> Map.entry(
                        new Job(row.getString(1), row.getLong(2)),
                        new Span(
                                row.getLong(3),
                                row.getLong(4),
                                row.getObject(5, Long.class),
                                row.getString(6).equals(RunState.RESIZING.name()))),
                one -> byJob.computeIfAbsent(one.getKey(), job -> new ArrayList<>())
                        .add(one.getValue()),
                (Object) jobs.distinct().toArray());
    }

    /** Whether a node still lists the job after its end, as it does while a step is stuck. */
    boolean isOver(String cluster, JobUse use) {
        Span span = lastBegun(cluster, use, use.last());
        return span != null
                && !span.resized()
                && span.end() != null
                && use.key().since() < span.end()
                && span.end() < use.last();
    }

    /** Whether it is of the run with this submit time: the last that began by its middle, which bears clocks that differ by some seconds. */
    boolean isOf(String cluster, long submit, JobUse use) {
        Span span = lastBegun(cluster, use, (use.key().since() + use.last()) / 2);
        return span != null
                && span.submit() == submit
                && (span.end() == null || use.key().since() < span.end());
    }

    private @Nullable Span lastBegun(String cluster, JobUse use, long by) {
        return byJob.getOrDefault(new Job(cluster, use.key().job()), List.of()).stream()
                .filter(span -> span.start() <= by)
                .findFirst()
                .orElse(null);
    }
}
