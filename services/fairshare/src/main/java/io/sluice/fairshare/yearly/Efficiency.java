package io.sluice.fairshare.yearly;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much of what they asked for one user's COMPLETED runs used: the mean of each run's part. */
public final class Efficiency {
    /** A user's shares are one more than the points. */
    public enum Grade {
        A(3),
        B(2),
        C(1),
        D(0);

        private final int points;

        Grade(int points) {
            this.points = points;
        }

        public int points() {
            return points;
        }
    }

    private static final class Mean {
        private long count;

        /** In billionths, so that runs can be added and taken back in any order. */
        private long sum;

        void add(int sign, double part) {
            if (!Double.isNaN(part)) {
                count += sign;
                sum += sign * (long) Math.ceil(part * 1e9 - 1e-3);
            }
        }

        @Nullable
        Double percent() {
            return count == 0 ? null : Math.floor(sum / 1e6 / count) / 10;
        }
    }

    private final Mean time = new Mean();
    private final Mean cpus = new Mean();
    private final Mean memory = new Mean();

    /** A run without a time limit asked for nothing to compare with. */
    public static boolean counts(Run run) {
        return run.state() == RunState.COMPLETED
                && run.start() != null
                && requireNonNullElse(run.timeLimitSeconds(), 0L) > 0;
    }

    public static double ofTime(Run run) {
        return part((double) run.activeSeconds(), requireNonNull(run.timeLimitSeconds()));
    }

    /** NaN if it was not measured, as for memory. */
    public static double ofCpus(Run run) {
        Long millis = run.extras().cpuMillis();
        return millis == null ? Double.NaN : part(millis / 1000.0, run.cpuSeconds());
    }

    public static double ofMemory(Run run) {
        Long kib = run.extras().peakMemoryKib();
        return kib == null ? Double.NaN : part(kib / 1024.0, run.recorded().count(Tres.MEMORY));
    }

    /** With a sign of -1, takes the run back. */
    public void add(int sign, double ofTime, double ofCpus, double ofMemory) {
        time.add(sign, ofTime);
        cpus.add(sign, ofCpus);
        memory.add(sign, ofMemory);
    }

    public long jobs() {
        return time.count;
    }

    /** Cut to a tenth, so that it never shows a grade that it lacks. */
    public double timePercent() {
        return requireNonNull(time.percent());
    }

    public @Nullable Double cpuPercent() {
        return cpus.percent();
    }

    public @Nullable Double memoryPercent() {
        return memory.percent();
    }

    /** A from 75 % of the time, B from 50 %, C from 25 %. */
    public Grade grade() {
        return Stream.of(Grade.values())
                .filter(grade -> timePercent() >= 25 * grade.points())
                .findFirst()
                .orElse(Grade.D);
    }

    private static double part(double used, long asked) {
        return asked == 0 ? Double.NaN : Math.min(1, used / asked);
    }
}
