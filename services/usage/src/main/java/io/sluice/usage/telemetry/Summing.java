package io.sluice.usage.telemetry;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Observations;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunChanges;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.usage.runs.RunTable;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Adds to each run what its samples come to, as one more observation of it. So whoever follows or exports runs has
 * them, in whichever order samples and runs came.
 */
@Startup
@Singleton
public class Summing {
    private static final String TABLE = "usage.unsummed";
    private static final int JOBS_AT_ONCE = 1000;

    /** How long samples wait from when they were taken, so that a run is not published again for each. */
    private static final Duration DELAY = Duration.ofMinutes(5);

    private final Kit.Service service;

    Summing(Kit kit, Loops loops) {
        this.service = kit.service("usage");
        loops.start("Summing samples", Duration.ofSeconds(2), () -> {
            boolean more = true;
            while (more) {
                more = service.database().transaction(this::sumSome) == JOBS_AT_ONCE;
            }
        });
    }

    /** For jobs that have new samples. Those that come late have waited already. */
    static void later(Sql sql, Collection<JobUse> uses) {
        sql.execute(
                "insert into " + TABLE
                        + " select job, min(taken) + ? from unnest(?::bigint[], ?::bigint[]) as uses (job, taken) group by job order by job on conflict do nothing",
                DELAY.toSeconds(),
                uses.stream().mapToLong(use -> use.key().job()).toArray(),
                uses.stream().mapToLong(JobUse::last).toArray());
    }

    /** For the runs that these changes bring or end, if they have samples. */
    public static void soon(Sql sql, List<RunChanges.Change> changes) {
        sql.execute(
                "insert into " + TABLE
                        + " select distinct job_id, 0 from usage.job_use where job_id = any(?) order by job_id on conflict (job_id) do update set due = 0",
                (Object) changes.stream()
                        .flatMapToLong(change -> change.after() != null
                                        && (change.before() == null
                                                || !Objects.equals(
                                                        change.before().end(),
                                                        change.after().end()))
                                ? LongStream.of(change.after().jobId())
                                : LongStream.empty())
                        .toArray());
    }

    private int sumSome(Sql sql) {
        Instant now = Instant.now();
        List<Long> jobs = sql.list(
                "select job_id from " + TABLE + " where due <= ? limit " + JOBS_AT_ONCE,
                row -> row.getLong(1),
                now.getEpochSecond());
        if (jobs.isEmpty()) {
            return 0;
        }
        long[] ids = jobs.stream().mapToLong(Long::longValue).toArray();
        // Samples that found their job listed here are committed first, and later ones list it again.
        sql.execute("lock table " + TABLE + " in exclusive mode");
        sql.execute("delete from " + TABLE + " where job_id = any(?)", (Object) ids);
        List<Run> runs = RunTable.latestFirst(sql, new Where().and("job_id = any(?)", (Object) ids));
        Function<Run, List<JobUses.OnNode>> uses = JobUses.find(sql, runs);
        Map<Integer, List<Run>> byPartition = new TreeMap<>();
        for (Run run : runs) {
            List<JobUses.OnNode> found = uses.apply(run);
            RunSums sums = RunSums.of(run, found);
            Sampled known = run.extras().sampled();
            if (known == null
                    ? !found.isEmpty()
                    : !known.includesEndOf(run) || !known.equals(sums.sampled(known.summedAt()))) {
                long at = Math.max(
                        Math.max(now.toEpochMilli(), 1000 * run.lastHeld()), known == null ? 0 : known.summedAt() + 1);
                byPartition
                        .computeIfAbsent(Topic.partitionOf(run.jobId()), partition -> new ArrayList<>())
                        .add(run.with(run.extras().with(sums.sampled(at))));
            }
        }
        byPartition.forEach((partition, summed) ->
                service.outbox().add(sql, Topic.OBSERVATIONS, partition, new Observations(summed, List.of(), null)));
        return jobs.size();
    }
}
