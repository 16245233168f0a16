package io.sluice.simulator.cluster;

import io.sluice.contracts.RunState;
import io.sluice.simulator.university.Blueprint;
import io.sluice.simulator.university.Habit;
import io.sluice.simulator.university.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One cluster from its opening on. Its state at a moment follows from the seed, the origin, and what was done to it at which
 * earlier moments. For one thread.
 */
public final class Cluster {
    private static final long PASS_SECONDS = 5;

    public final Blueprint blueprint;
    public final Origin origin;
    public final List<Host> hosts;
    public final Accounting accounting;
    private final Timeline timeline;
    private final Workload workload;
    private final FairTree fairTree;
    private final Priorities priorities = new Priorities();
    private final Scheduler scheduler;
    private final List<Attempt> waiting = new ArrayList<>();
    private final List<Attempt> running = new ArrayList<>();
    private final List<Attempt> ended = new ArrayList<>();
    private long nextPass;
    private long liveUntil;
    private long fingerprint;

    public Cluster(Blueprint blueprint, Origin origin, long seed) {
        this.blueprint = blueprint;
        this.origin = origin;
        this.hosts = blueprint.machines().stream()
                .map(machine -> new Host(machine, origin))
                .toList();
        this.accounting = new Accounting(blueprint);
        this.timeline = new Timeline(origin.firstSecond());
        this.workload = new Workload(blueprint, seed);
        this.fairTree = new FairTree(accounting.book);
        this.scheduler = new Scheduler(hosts, accounting, priorities);
        rankUsers();
        habits(Habit.Arrival.DAILY).forEach(this::awaitDaily);
        habits(Habit.Arrival.STANDING)
                .forEach(habit -> IntStream.range(0, (int) habit.count()).forEach(copy -> submit(habit)));
        habits(Habit.Arrival.STUCK).forEach(habit -> timeline.at(origin.second() - Origin.DAY, () -> submit(habit)));
    }

    public long now() {
        return timeline.now();
    }

    public void advanceTo(long moment) {
        timeline.advanceTo(moment);
    }

    /** Tells one past from another. */
    public long fingerprint() {
        return fingerprint;
    }

    /** Until when the live habits' jobs come. */
    public long liveUntil() {
        return liveUntil;
    }

    /** Lets the live habits' jobs come for so much longer. */
    public void enliven(long seconds) {
        long from = Math.max(now(), liveUntil);
        liveUntil = from + seconds;
        for (Habit habit : habits(Habit.Arrival.LIVE)) {
            for (long at = from + workload.pause(habit.count()); at < liveUntil; at += workload.pause(habit.count())) {
                timeline.at(at, () -> submit(habit));
            }
        }
    }

    public List<Attempt> waiting() {
        return List.copyOf(waiting);
    }

    /** The runs that go on, or ended at this moment or later. */
    public List<Attempt> runsSince(long moment) {
        int first = ended.size();
        while (first > 0 && ended.get(first - 1).end() >= moment) {
            first--;
        }
        return Stream.concat(ended.subList(first, ended.size()).stream(), running.stream())
                .toList();
    }

    public long priority(Attempt run) {
        return priorities.of(run, now());
    }

    public List<FairTree.Standing> standings() {
        return fairTree.standings(running, now());
    }

    private List<Habit> habits(Habit.Arrival arrival) {
        return blueprint.habits().stream()
                .filter(habit -> habit.arrival() == arrival)
                .toList();
    }

    /** Rarely in the far past, where it would only cost time. */
    private void rankUsers() {
        priorities.update(standings());
        timeline.at(now() + (now() < origin.second() - Origin.DAY ? 6 * Origin.HOUR : 600), this::rankUsers);
    }

    private void awaitDaily(Habit habit) {
        timeline.at(workload.nextDaily(habit, now()), () -> {
            submit(habit);
            awaitDaily(habit);
        });
    }

    private void submit(Habit habit) {
        workload.submission(habit).forEach(this::enqueue);
    }

    private void enqueue(Job job) {
        waiting.add(new Attempt(job, now()));
        requestPass();
    }

    private void requestPass() {
        if (nextPass <= now()) {
            nextPass = now() + PASS_SECONDS - now() % PASS_SECONDS;
            timeline.at(nextPass, this::pass);
        }
    }

    private void pass() {
        for (Attempt run : scheduler.pass(waiting, now())) {
            waiting.remove(run);
            running.add(run);
            timeline.at(run.end(), () -> finish(run));
        }
    }

    private void finish(Attempt run) {
        running.remove(run);
        ended.add(run);
        fingerprint = 31 * fingerprint + Objects.hash(run.job.id(), run.job.user(), run.submit, run.start(), run.end());
        scheduler.release(run);
        fairTree.addEnded(run);
        if (run.job.outcome() == RunState.REQUEUED) {
            enqueue(run.job.resumed());
        } else if (run.job.habit().arrival() == Habit.Arrival.STANDING) {
            submit(run.job.habit());
        }
        requestPass();
    }
}
