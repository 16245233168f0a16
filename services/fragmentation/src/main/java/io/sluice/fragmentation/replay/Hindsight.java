package io.sluice.fragmentation.replay;

import static java.util.Objects.requireNonNull;

import io.sluice.fragmentation.stranding.SmallJob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A period as Slurm really ran it, and how well each {@link Placement} foretells that.
 *
 * @param choices the jobs of one node for which the model finds any node, in the state that the cluster really had
 * @param agreed for how many of them it chose Slurm's node, or one that is alike and as full
 */
public record Hindsight(Outcome outcome, int choices, Map<Placement, Integer> agreed) {
    /** A tie goes to what Slurm usually does. */
    public Placement bestPlacement() {
        return Collections.max(
                List.of(Placement.values()), Comparator.comparingInt(placement -> agreed.getOrDefault(placement, 0)));
    }

    private enum Step {
        END,
        ARRIVAL,
        START
    }

    private record Event(long time, Step step, int job) {}

    public static Hindsight of(Fleet fleet, SmallJob fallback, Remedies inForce, Period period) {
        Asks asks = new Asks(fleet, inForce, period.jobs());
        Room room = asks.room(fallback);
        Meter meter = new Meter(period, room);
        Map<Integer, List<Room.Taken>> held = new HashMap<>();
        Map<Placement, Integer> agreed = new EnumMap<>(Placement.class);
        int choices = 0;
        for (Event event : events(period)) {
            Job job = period.jobs().get(event.job());
            Ask ask = asks.of(event.job());
            meter.advanceTo(event.time());
            switch (event.step()) {
                case ARRIVAL -> meter.arrived(event.job());
                case START -> {
                    choices += job.nodes().size() == 1
                                    && job.start() > period.from()
                                    && compare(room, ask, job.nodes().get(0), agreed)
                            ? 1
                            : 0;
                    held.put(
                            event.job(),
                            job.nodes().stream()
                                    .map(node -> room.take(ask, node))
                                    .toList());
                    meter.started(event.job());
                }
                case END -> requireNonNull(held.remove(event.job())).forEach(room::release);
            }
        }
        return new Hindsight(meter.finish(0), choices, agreed);
    }

    private static boolean compare(Room room, Ask ask, int real, Map<Placement, Integer> agreed) {
        for (Placement placement : Placement.values()) {
            int[] chosen = room.choose(ask, placement, node -> true);
            if (chosen.length == 0) {
                return false;
            }
            agreed.merge(placement, room.areAlike(chosen[0], real) ? 1 : 0, Integer::sum);
        }
        return true;
    }

    private static List<Event> events(Period period) {
        List<Event> events = new ArrayList<>();
        for (int place = 0; place < period.jobs().size(); place++) {
            Job job = period.jobs().get(place);
            events.add(new Event(job.arrival(), Step.ARRIVAL, place));
            events.add(new Event(job.start(), Step.START, place));
            events.add(new Event(job.end(), Step.END, place));
        }
        events.removeIf(event -> event.time() >= period.to());
        events.sort(Comparator.comparingLong(Event::time).thenComparing(Event::step));
        return events;
    }
}
