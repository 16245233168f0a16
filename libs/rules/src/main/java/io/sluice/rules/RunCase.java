package io.sluice.rules;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Extras;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Sampled;
import io.sluice.contracts.Tres;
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
    private static final double USUAL_MIB_A_CPU = 2048;
    private static final double ENOUGH_SAMPLED = 0.9;

    /** What a run's sums lack at best: two intervals, and while it goes on the time until they are added. */
    private static final long UNSAMPLED_SECONDS = 60;

    private static final long UNSUMMED_SECONDS = 360;

    public final Run run;
    public final Tres held;
    public final Hardware hardware;

    /** What each of its nodes shows of it now, as far as samples are recent. */
    public final List<Activity> activity;

    /** The present or, for a run of which nothing recent is known, when it was last seen. */
    public final long now;

    public RunCase(Run run, Hardware hardware, List<Activity> activity, long now) {
        this.run = run;
        this.held = run.allocated();
        this.hardware = hardware;
        this.activity = activity;
        this.now = now;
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

    /** The cores that it has a use for: those that it kept busy, or those that go with the memory that it used. */
    public double neededCores(double busyCpus) {
        double cpusAMib = most(shape -> (double) shape.cpus() / shape.memoryMib());
        double cpus = requireNonNullElse(peakMemoryMib(), 0.0) * (cpusAMib == 0 ? 1 / USUAL_MIB_A_CPU : cpusAMib);
        return Math.max(busyCpus, cpus * cores() / Math.max(1, held.cpus()));
    }

    public Waste unneededCpus(double busyCpus) {
        return Waste.ofCpus(
                held.cpus() * Math.max(0, 1 - Math.ceil(neededCores(busyCpus)) / cores()), run.activeSeconds());
    }

    /** Whether it could have held fewer CPUs, and did not hold them for a GPU's sake. */
    public boolean choseItsCpus() {
        return held.gpus() == 0 && !(hardware.wholeNodes() && nodes() == 1);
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

    /** The most that it can have used so far. */
    public @Nullable Double peakMemoryMib() {
        Sampled sampled = ofNodes();
        Long ofSamples = sampled == null ? null : sampled.peakMemoryMib();
        Extras extras = run.extras();
        if (ofSamples != null) {
            return Math.max(ofSamples, requireNonNullElse(extras.peakMemoryKib(), 0L) / 1024.0);
        }

        return extras.stepsMemoryKib() != null && isAllInSlurmsSteps() ? extras.stepsMemoryKib() / 1024.0 : null;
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
