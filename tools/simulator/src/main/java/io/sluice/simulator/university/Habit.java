package io.sluice.simulator.university;

import java.util.List;
import java.util.Locale;

/**
 * A kind of job that people submit again and again.
 *
 * @param each what it takes on each of its nodes
 * @param tasks more than one make an array
 */
public record Habit(
        String name,
        Arrival arrival,
        double count,
        String detail,
        List<String> accounts,
        String partition,
        int nodes,
        Amounts each,
        double medianMinutes,
        int tasks,
        Use use) {

    /** When its jobs are submitted. */
    public enum Arrival {
        /** {@code count} times a day on average, and most in working hours. */
        DAILY,
        /** Every {@code count} seconds on average, but only while the demo runs. */
        LIVE,
        /** The account's first member always has {@code count} in the queue, for the node that {@code detail} names. */
        STANDING,
        /** Once, and it waits for ever for the reason that {@code detail} gives. */
        STUCK
    }

    /** The parts, from 0 to 1, that a job uses of what it holds. */
    public record Use(double gpu, double cpu, double memory) {}

    static Habit of(Row row) {
        return new Habit(
                row.text("name"),
                Arrival.valueOf(row.text("arrival").toUpperCase(Locale.ROOT)),
                row.real("count"),
                row.text("detail"),
                row.list("accounts"),
                row.text("partition"),
                row.whole("nodes"),
                Amounts.of(row),
                row.real("minutes"),
                row.whole("tasks"),
                new Use(row.real("gpu") / 100, row.real("cpu") / 100, row.real("memory") / 100));
    }

    public Amounts total() {
        return each.times(nodes);
    }

    public Service qos() {
        return partition.equals("debug") ? Service.DEBUG : Service.NORMAL;
    }
}
