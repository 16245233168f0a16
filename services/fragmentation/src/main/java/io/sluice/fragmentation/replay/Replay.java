package io.sluice.fragmentation.replay;

import static java.util.Objects.requireNonNull;

import io.sluice.fragmentation.stranding.SmallJob;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small model of Slurm's scheduler.
 *
 * <p>A job starts as soon as nodes can hold it, and runs for as long as it really did. Waiting jobs are tried in the order
 * of their arrival whenever a node gets room. One that still does not fit claims that node, up to as many as it needs, and
 * a later job may then backfill it only if its limit ends before that of any job there. Priorities, limits, features,
 * reservations, preemption and outages are left out.
 */
public final class Replay {
    /** How many waiting jobs are tried on a node: Slurm's default_queue_depth. */
    private static final int DEPTH = 100;

    private static final class Task {
        final int place;
        final Job job;
        final Ask ask;
        final List<Integer> claims = new ArrayList<>(0);
        final List<Room.Taken> taken = new ArrayList<>(1);
        long start;

        @Nullable
        Task next;

        Task(int place, Job job, Ask ask) {
            this.place = place;
            this.job = job;
            this.ask = ask;
        }

        long end() {
            return start + job.seconds();
        }
    }

    /** The waiting jobs that may use the same kinds of node, so that those which wait for others hide none of them. */
    private static final class Lane {
        @Nullable
        Task first;

        @Nullable
        Task last;

        /** While a node is offered: the last task that was tried and still waits. */
        @Nullable
        Task tried;

        @Nullable
        Task upNext() {
            return tried == null ? first : tried.next;
        }

        void add(Task task) {
            link(last, task);
            last = task;
        }

        void removeUpNext(Task task) {
            link(tried, task.next);
            last = task.next == null ? tried : last;
        }

        private void link(@Nullable Task before, @Nullable Task after) {
            if (before == null) {
                first = after;
            } else {
                before.next = after;
            }
        }
    }

    private final Fleet fleet;
    private final Placement placement;
    private final Room room;
    private final Meter meter;
    private final Map<BitSet, Lane> lanes = new HashMap<>();
    private final List<List<Lane>> lanesOfKind;
    private final List<List<Task>> tasksOn;
    private final @Nullable Task[] claimant;
    private final long[] claimedFrom;
    private final PriorityQueue<Task> running = new PriorityQueue<>(Comparator.comparingLong(Task::end));
    private final Deque<Integer> toOffer = new ArrayDeque<>();
    private long now;

    private Replay(Fleet fleet, Placement placement, Room room, Period period) {
        this.fleet = fleet;
        this.placement = placement;
        this.room = room;
        this.meter = new Meter(period, room);
        this.lanesOfKind = Stream.<List<Lane>>generate(ArrayList::new)
                .limit(fleet.kinds().size())
                .toList();
        this.tasksOn =
                Stream.<List<Task>>generate(ArrayList::new).limit(fleet.size()).toList();
        this.claimant = new Task[fleet.size()];
        this.claimedFrom = new long[fleet.size()];
    }

    public static Outcome of(Fleet fleet, SmallJob fallback, Placement placement, Remedies remedies, Period period) {
        Asks asks = new Asks(fleet, remedies, period.jobs());
        List<Task> tasks = new ArrayList<>();
        for (Job job : period.jobs()) {
            tasks.add(new Task(tasks.size(), job, asks.of(tasks.size())));
        }
        return new Replay(fleet, placement, asks.room(fallback), period).run(tasks, period.to());
    }

    private Outcome run(List<Task> tasks, long to) {
        int unable = 0;
        for (Task task : tasks) {
            runUntil(task.job.arrival());
            meter.arrived(task.place);
            if (!task.ask.isPossible()) {
                unable++;
            } else if (!start(task)) {
                lanes.computeIfAbsent(task.ask.kinds(), this::newLane).add(task);
            }
        }
        runUntil(to);
        return meter.finish(unable);
    }

    private Lane newLane(BitSet kinds) {
        Lane lane = new Lane();
        kinds.stream().forEach(kind -> lanesOfKind.get(kind).add(lane));
        return lane;
    }

    private void runUntil(long time) {
        while (!running.isEmpty() && running.peek().end() <= time) {
            advanceTo(running.peek().end());
            while (!running.isEmpty() && running.peek().end() == now) {
                Task ended = running.remove();
                for (Room.Taken taken : ended.taken) {
                    room.release(taken);
                    tasksOn.get(taken.node()).remove(ended);
                    toOffer.add(taken.node());
                }
            }
            while (!toOffer.isEmpty()) {
                offer(toOffer.remove());
            }
        }
        advanceTo(time);
    }

    private void advanceTo(long time) {
        meter.advanceTo(time);
        now = time;
    }

    private void offer(int node) {
        if (claimant[node] != null) {
            claimant[node].claims.remove(Integer.valueOf(node));
            claimant[node] = null;
        }
        List<Lane> own = lanesOfKind.get(fleet.kindOf(node));
        own.forEach(lane -> lane.tried = null);
        for (int failures = 0; failures < DEPTH && !room.isFull(node); ) {
            Lane lane = withEarliestTask(own);
            if (lane == null) {
                return;
            }
            Task task = requireNonNull(lane.upNext());
            if (room.fits(task.ask, node) && isOpen(node, task) && start(task)) {
                lane.removeUpNext(task);
            } else {
                claim(node, task);
                lane.tried = task;
                failures++;
            }
        }
    }

    private static @Nullable Lane withEarliestTask(List<Lane> among) {
        Lane earliest = null;
        int place = Integer.MAX_VALUE;
        for (Lane lane : among) {
            Task task = lane.upNext();
            if (task != null && task.place < place) {
                earliest = lane;
                place = task.place;
            }
        }
        return earliest;
    }

    private void claim(int node, Task task) {
        if (claimant[node] == null && task.claims.size() < task.ask.demand().nodes()) {
            claimant[node] = task;
            claimedFrom[node] = tasksOn.get(node).stream()
                    .mapToLong(other -> other.start + other.job.limitSeconds())
                    .min()
                    .orElse(now);
            task.claims.add(node);
        }
    }

    private boolean isOpen(int node, Task task) {
        Task holder = claimant[node];
        return holder == null || holder.place >= task.place || now + task.job.limitSeconds() <= claimedFrom[node];
    }

    private boolean start(Task task) {
        int[] nodes = room.choose(task.ask, placement, node -> isOpen(node, task));
        if (nodes.length == 0) {
            return false;
        }
        for (int node : nodes) {
            task.taken.add(room.take(task.ask, node));
            tasksOn.get(node).add(task);
        }
        for (int node : task.claims) {
            claimant[node] = null;
            toOffer.add(node);
        }
        task.start = now;
        running.add(task);
        meter.started(task.place);
        return true;
    }
}
