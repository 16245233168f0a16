package io.sluice.rules;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.JobLabels;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A run, with all that is known of what it used. Where two sources tell, the one that speaks for the job counts. */
public final class RunCase {
    /** The names that salloc, srun --pty, Jupyter and Open OnDemand give. */
    public static final List<String> INTERACTIVE =
            List.of("interactive", "bash", "sh", "zsh", "*jupyter*", "*rstudio*", "sys/dashboard*", "ondemand/*");

    private static final Names INTERACTIVE_NAMES = new Names(INTERACTIVE);
    private static final int USUAL_THREADS = 2;

    private static final double ENOUGH_SAMPLED = 0.9;

    /** What a run's sums lack at best: two intervals, and while it goes on the time until they are added. */
    private static final long UNSAMPLED_SECONDS = 60;

    private static final long UNSUMMED_SECONDS = 360;

    public final Run run;
    public final Tres held;
    public final Hardware hardware;

    public final List<Activity> activity;
    public final long now;
    public final Moment moment;

    /**
     * When it is judged.
     *
     * @param at the present or, for a run of which nothing current is known, when it was last seen
     * @param activity what each of its nodes shows of it, as far as samples are recent
     * @param nodesInService of its partition; likewise the others
     */
    public record Moment(
            long at, boolean isCurrent, List<Activity> activity, long nodesInService, long nodesOutOfService) {}

    RunCase(Run run, Hardware hardware, Moment moment) {
        this.run = run;
        this.held = run.allocated();
        this.hardware = hardware;
        this.moment = moment;
        this.activity = moment.activity();
        this.now = moment.at();
    }

    /** As of when it was last seen. */
    public static RunCase of(Run run, Surroundings surroundings) {
        return new RunCase(run, surroundings.hardwareOf(run), new Moment(run.lastHeld(), false, List.of(), 0, 0));
    }

    /** The tasks of an array share one request, which has to do for the greatest of them. */
    public boolean isTask() {
        return JobLabels.arrayOf(run.label()) > 0;
    }

    /** Whether it has run for so long, with its allocation known. */
    public boolean hasRun(long seconds) {
        return run.start() != null && !run.estimated() && run.activeSeconds() >= Math.max(1, seconds);
    }

    /** What it holds or, until then, asks for. */
    public Tres size() {
        return run.start() == null ? run.requested() : held;
    }

    public long nodes() {
        return Math.max(1, size().count(Tres.NODE));
    }

    public long memoryMib() {
        return held.count(Tres.MEMORY);
    }

    /** Its CPUs are threads, and one busy thread makes a core busy. */
    public double cores() {
        double threads = most(Hardware.Shape::threadsPerCore);
        return held.cpus() / (threads == 0 ? USUAL_THREADS : threads);
    }

    /** Of the nodes that it could have had; zero if they are not known. */
    public double most(ToDoubleFunction<Hardware.Shape> figure) {
        double most = 0;
        for (Hardware.Shape shape : hardware.shapes()) {
            most = shape.offers(size()) ? Math.max(most, figure.applyAsDouble(shape)) : most;
        }
        return most;
    }

    /** Whether it holds a GPU or a part of one, or can have without Slurm recording that. */
    public boolean mayUseGpus() {
        return holdsGres() || hardware.hasUntrackedGpus();
    }

    /** Shards and MPS shares are parts of GPUs. */
    public boolean holdsGres() {
        return !held.counts().subMap("gres/", "gres0").isEmpty();
    }

    /** The mean. Slurm misses what a killed step used, and what ssh started: on other nodes, or beside an interactive job. */
    public @Nullable Double busyCpus() {
        Sampled sampled = ofNodes();
        Double ofSamples = sampled == null ? null : sampled.busyCpus();
        Long millis = run.extras().cpuMillis();
        if (millis == null || run.activeSeconds() == 0) {
            return ofSamples;
        }
        double ofSlurm = millis / 1000.0 / run.activeSeconds();
        if (ofSamples != null) {
            return Math.max(ofSamples, ofSlurm);
        }
        return isAllInSlurmsSteps() && (nodes() == 1 || ofSlurm > (double) held.cpus() / nodes()) ? ofSlurm : null;
    }

    /** The most that it can have used so far on a node, times its nodes: what it has to ask for. */
    public @Nullable Double peakMemoryMib() {
        Sampled sampled = ofNodes();
        Long ofSamples = sampled == null ? null : sampled.peakMemoryMib();
        Extras extras = run.extras();
        if (ofSamples != null) {
            return Math.max(ofSamples, requireNonNullElse(extras.peakMemoryKib(), 0L) / 1024.0);
        }

        return extras.stepsMemoryKib() != null && isAllInSlurmsSteps()
                ? extras.stepsMemoryKib() / 1024.0 * nodes()
                : null;
    }

    /** Its samples' sums, if they cover nearly all of its nodes' time. */
    public @Nullable Sampled ofNodes() {
        Sampled sampled = run.extras().sampled();
        return sampled != null && covers(sampled, sampled.seconds()) ? sampled : null;
    }

    /** Likewise for its GPUs. */
    public @Nullable Sampled ofGpus() {
        Sampled sampled = run.extras().sampled();
        return sampled != null && held.gpus() > 0 && covers(sampled, sampled.gpuSeconds() / held.gpus())
                ? sampled
                : null;
    }

    public long suspendedSeconds() {
        return Math.max(0, run.wallSeconds() - run.activeSeconds());
    }

    /** A suspended run is sampled as idle, and a sum from before the end lacks the last minutes. */
    private boolean covers(Sampled sampled, long seconds) {
        long lacking = UNSAMPLED_SECONDS + (run.end() == null ? UNSUMMED_SECONDS : 0);
        return seconds > 0
                && sampled.includesEndOf(run)
                && seconds >= Math.max(run.activeSeconds() / 2.0, ENOUGH_SAMPLED * (run.activeSeconds() - lacking))
                && suspendedSeconds() <= UNSAMPLED_SECONDS;
    }

    private boolean isAllInSlurmsSteps() {
        return run.state() == RunState.COMPLETED && !INTERACTIVE_NAMES.has(run.name());
    }
}
