package io.sluice.fragmentation.replay;

import java.util.Arrays;

/** Adds up the state of a {@link Room} over a period. */
final class Meter {
    private final Period period;
    private final Room room;
    private final long[] waits;
    private long now;
    private long used;
    private long stranded;
    private long lost;
    private long gpusWanted;

    Meter(Period period, Room room) {
        this.period = period;
        this.room = room;
        this.now = period.from();
        this.waits = period.jobs().stream()
                .mapToLong(job -> period.to() - job.arrival())
                .toArray();
    }

    /** Call it before each change of the room. */
    void advanceTo(long time) {
        long seconds = Math.min(time, period.to()) - now;
        now += seconds;
        used += seconds * room.allocated();
        stranded += seconds * room.stranded();
        lost += seconds * Math.min(room.gpus() - room.allocated(), room.stranded() + gpusWanted);
    }

    void arrived(int job) {
        gpusWanted += gpus(job);
    }

    void started(int job) {
        gpusWanted -= gpus(job);
        waits[job] = now - period.jobs().get(job).arrival();
    }

    Outcome finish(int unable) {
        advanceTo(period.to());
        Arrays.sort(waits);
        return new Outcome(
                room.gpus() * (period.to() - period.from()),
                used,
                stranded,
                lost,
                Arrays.stream(waits).average().orElse(0),
                waits.length == 0 ? 0 : waits[(int) Math.ceil(0.95 * waits.length) - 1],
                unable);
    }

    private long gpus(int job) {
        Demand demand = period.jobs().get(job).demand();
        return (long) demand.shape().gpus() * demand.nodes();
    }
}
