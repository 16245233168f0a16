package io.sluice.simulator.cluster;

import io.sluice.contracts.RunState;
import io.sluice.simulator.university.Blueprint;
import io.sluice.simulator.university.Habit;
import io.sluice.simulator.university.Origin;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** Draws jobs, and the times at which they come. It uses only arithmetic that is the same on every JVM. */
final class Workload {
    private static final long[] LIMIT_MINUTES = {
        2, 5, 10, 15, 30, 60, 120, 180, 240, 360, 480, 720, 960, 1200, 1440, 1800, 2160, 2880
    };
    private static final long LONGEST_SECONDS = 46 * Origin.HOUR;
    private static final double BUSIEST = 2;

    /** By how much people overstate their time, which gives each their grade. */
    private static final double[] CAUTION = {1.02, 1.05, 1.3, 1.5, 1.7, 2.4, 3, 6};

    private final Blueprint blueprint;
    private final Random random;
    private long nextId = 100_001;

    Workload(Blueprint blueprint, long seed) {
        this.blueprint = blueprint;
        this.random = new Random(seed + blueprint.name().hashCode());
    }

    /** When a daily habit's next submission comes. */
    long nextDaily(Habit habit, long after) {
        long moment = after;
        do {
            moment += pause(Origin.DAY / habit.count() / BUSIEST);
        } while (random.nextDouble() * BUSIEST > rhythm(moment));
        return moment;
    }

    long pause(double meanSeconds) {
        return 1 + (long) (-meanSeconds * StrictMath.log(1 - random.nextDouble()));
    }

    /** One job, or the tasks of an array. */
    List<Job> submission(Habit habit) {
        String account = habit.accounts().get(random.nextInt(habit.accounts().size()));
        List<String> members = blueprint.members(account);
        boolean stands = habit.arrival() == Habit.Arrival.STANDING;
        String user = members.get(stands ? 0 : random.nextInt(members.size()));
        double usual = Math.min(LONGEST_SECONDS, habit.medianMinutes() * 60 * spread(stands ? 0.2 : 0.7));
        long limit = limit(usual * CAUTION[Math.floorMod(user.hashCode(), CAUTION.length)]);
        long first = nextId;
        List<Job> jobs = new ArrayList<>();
        for (int task = 0; task < habit.tasks(); task++) {
            long id = nextId++;
            RunState outcome = stands ? RunState.COMPLETED : outcome();
            double needed = Math.min(limit - 1.0, habit.tasks() > 1 ? usual * spread(0.15) : usual);
            jobs.add(new Job(
                    id,
                    habit.tasks() > 1 ? first + "_" + task : Long.toString(id),
                    habit,
                    user,
                    account,
                    limit,
                    Math.max(5, seconds(outcome, needed, limit)),
                    outcome,
                    new Habit.Use(
                            near(habit.use().gpu()),
                            near(habit.use().cpu()),
                            outcome == RunState.OUT_OF_MEMORY
                                    ? 1
                                    : near(habit.use().memory()))));
        }
        return jobs;
    }

    /** How busy people are: 1 on average, most on a weekday's afternoon. */
    private static double rhythm(long moment) {
        DayOfWeek day = LocalDate.ofEpochDay(moment / Origin.DAY).getDayOfWeek();
        double hour = (double) (moment % Origin.DAY) / Origin.HOUR;
        return (day.compareTo(DayOfWeek.SATURDAY) < 0 ? 1.16 : 0.6)
                * (1 + 0.7 * StrictMath.cos((hour - 14) * Math.PI / 12));
    }

    private static long limit(double seconds) {
        return LongStream.of(LIMIT_MINUTES)
                .map(minutes -> minutes * 60)
                .filter(limit -> limit > seconds)
                .findFirst()
                .orElse(LIMIT_MINUTES[LIMIT_MINUTES.length - 1] * 60);
    }

    private RunState outcome() {
        return switch (random.nextInt(50)) {
            case 0, 1, 2, 3 -> RunState.FAILED;
            case 4, 5 -> RunState.CANCELLED;
            case 6, 7 -> RunState.TIMEOUT;
            case 8 -> RunState.OUT_OF_MEMORY;
            case 9 -> RunState.REQUEUED;
            default -> RunState.COMPLETED;
        };
    }

    private long seconds(RunState outcome, double needed, long limit) {
        return switch (outcome) {
            case TIMEOUT -> limit;
            case FAILED, OUT_OF_MEMORY -> (long) (needed * random.nextDouble() * random.nextDouble());
            case CANCELLED -> (long) (needed * random.nextDouble());
            default -> (long) needed;
        };
    }

    private double near(double part) {
        return Math.min(0.99, part * spread(0.12));
    }

    private double spread(double sigma) {
        return StrictMath.exp(sigma * random.nextGaussian());
    }
}
