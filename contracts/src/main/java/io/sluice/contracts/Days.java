package io.sluice.contracts;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** Splits runs at the midnights of the site's time zone. A day is counted from 1970-01-01. */
public record Days(ZoneId zone) {
    /** Receives the part of a run's active seconds that falls on a day. */
    public interface Slices {
        void accept(int day, long seconds);
    }

    /** The day on which a run is counted: that of its start or, if it has none, of its submission. */
    public int of(Run run) {
        return of(run.start() == null ? run.submit() : run.start());
    }

    /** The slices add up to the active seconds exactly. Slurm does not record when a run was suspended, so that is spread evenly. */
    public void split(Run run, Slices slices) {
        if (run.start() == null || run.activeSeconds() == 0) {
            return;
        }
        long start = run.start();
        long given = 0;
        for (int day = of(start); given < run.activeSeconds(); day++) {
            long midnight = startOf(day + 1);
            long due = midnight >= run.lastHeld()
                    ? run.activeSeconds()
                    : run.activeSeconds() * (midnight - start) / run.wallSeconds();
            slices.accept(day, due - given);
            given = due;
        }
    }

    public long startOf(int day) {
        return LocalDate.ofEpochDay(day).atStartOfDay(zone).toEpochSecond();
    }

    public int of(long second) {
        return (int) LocalDate.ofInstant(Instant.ofEpochSecond(second), zone).toEpochDay();
    }
}
