package io.sluice.simulator.cluster;

import io.sluice.simulator.university.GpuModel;
import io.sluice.simulator.university.Habit;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.Service;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Starts waiting jobs in the order of their priority, on the nodes with the fewest free CPUs, as cons_tres does. A job
 * passes one that does not fit, unless that has waited for long. Standing jobs come first, so they keep their nodes.
 */
final class Scheduler {
    private static final long PATIENCE_SECONDS = 8 * Origin.HOUR;

    private record Pool(String partition, @Nullable GpuModel model) {}

    private record Submitter(String user, Service qos) {
        static Submitter of(Job job) {
            return new Submitter(job.user(), job.habit().qos());
        }
    }

    private record Ranked(Attempt run, long priority) {}

    private final Map<Pool, List<Host>> pools;
    private final Accounting accounting;
    private final Priorities priorities;
    private final Map<Submitter, Integer> runningJobs = new HashMap<>();

    Scheduler(List<Host> hosts, Accounting accounting, Priorities priorities) {
        this.pools = hosts.stream()
                .collect(Collectors.groupingBy(host ->
                        new Pool(host.machine.partition(), host.machine.size().model())));
        this.accounting = accounting;
        this.priorities = priorities;
    }

    /** Returns those that it started, and gives the others their reason. */
    List<Attempt> pass(List<Attempt> waiting, long now) {
        List<Ranked> order = new ArrayList<>();
        waiting.forEach(run -> order.add(new Ranked(run, stands(run) ? Long.MAX_VALUE : priorities.of(run, now))));
        order.sort(Comparator.comparingLong(Ranked::priority).reversed());
        List<Attempt> started = new ArrayList<>();
        Set<Pool> contended = new HashSet<>();
        Set<Pool> reserved = new HashSet<>();
        for (Ranked next : order) {
            Attempt run = next.run();
            Habit habit = run.job.habit();
            Pool pool = new Pool(habit.partition(), habit.each().model());
            String obstacle = obstacle(run.job);
            if (obstacle != null) {
                run.waitFor(obstacle);
            } else if (!reserved.contains(pool) && start(run, pool, now)) {
                started.add(run);
            } else {
                run.waitFor(stands(run) || contended.add(pool) ? "Resources" : "Priority");
                if (!stands(run) && now - run.submit > PATIENCE_SECONDS) {
                    reserved.add(pool);
                }
            }
        }
        return started;
    }

    void release(Attempt run) {
        run.seats().forEach(seat -> seat.host().release(run.job.habit().each(), seat.gpus()));
        runningJobs.merge(Submitter.of(run.job), -1, Integer::sum);
    }

    private @Nullable String obstacle(Job job) {
        Habit habit = job.habit();
        if (habit.arrival() == Habit.Arrival.STUCK) {
            return habit.detail();
        }
        if (accounting.isHeld(job.account())) {
            return "AssocGrpJobsLimit";
        }
        return runningJobs.getOrDefault(Submitter.of(job), 0) >= habit.qos().jobsPerUser
                ? "QOSMaxJobsPerUserLimit"
                : null;
    }

    private boolean start(Attempt run, Pool pool, long now) {
        Habit habit = run.job.habit();
        List<Host> fitting = new ArrayList<>();
        for (Host host : pools.getOrDefault(pool, List.of())) {
            if (host.fits(habit.each(), now + run.job.seconds())
                    && (!stands(run) || host.machine.name().equals(habit.detail()))) {
                fitting.add(host);
            }
        }
        if (fitting.size() < habit.nodes()) {
            return false;
        }
        fitting.sort(Comparator.comparingInt(Host::freeCpus));
        run.begin(
                now,
                fitting.stream()
                        .limit(habit.nodes())
                        .map(host -> host.take(habit.each()))
                        .toList());
        runningJobs.merge(Submitter.of(run.job), 1, Integer::sum);
        return true;
    }

    private static boolean stands(Attempt run) {
        return run.job.habit().arrival() == Habit.Arrival.STANDING;
    }
}
