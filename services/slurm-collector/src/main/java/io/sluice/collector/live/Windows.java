package io.sluice.collector.live;

import io.sluice.contracts.Run;
import io.sluice.slurm.Slurm;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Reads slurmdbd's ended runs in spans of time that hold a few thousand each, so that no query weighs on it. For one thread. */
public final class Windows {
    private static final long SHORTEST_SECONDS = Duration.ofMinutes(30).toSeconds();
    private static final long LONGEST_SECONDS = Duration.ofDays(7).toSeconds();
    private static final int FEW_RUNS = 2000;
    private static final int MANY_RUNS = 8000;

    private final Slurm slurm;
    private long seconds = SHORTEST_SECONDS;

    public Windows(Slurm slurm) {
        this.slurm = slurm;
    }

    /** How long the next span should be. */
    public long seconds() {
        return seconds;
    }

    /** Gives the ended runs that were going on at a moment, or ended then. */
    public void readEndedAround(long moment, Consumer<Run> consumer) throws IOException {
        slurm.runs(
                moment,
                moment,
                new PollFindings(
                        run -> {
                            if (run.end() != null) {
                                consumer.accept(run);
                            }
                        },
                        fact -> {}));
    }

    /**
     * Gives the runs that ended from one moment to another, both included, and returns why any records were left out. A
     * record that has not ended is left to the controller: in slurmdbd it may be a runaway that ended long ago.
     */
    public List<String> read(long from, long to, Consumer<Run> consumer) throws IOException {
        AtomicInteger count = new AtomicInteger();
        PollFindings findings = new PollFindings(
                run -> {
                    if (run.end() != null && run.end() >= from && run.end() <= to) {
                        count.incrementAndGet();
                        consumer.accept(run);
                    }
                },
                fact -> {});
        long last = seconds;
        seconds = SHORTEST_SECONDS; // stays so if the query fails
        slurm.runs(from, to, findings);
        long next = count.get() > MANY_RUNS ? last / 2 : count.get() < FEW_RUNS && to - from >= last ? 2 * last : last;
        seconds = Math.clamp(next, SHORTEST_SECONDS, LONGEST_SECONDS);
        return findings.rejections;
    }
}
