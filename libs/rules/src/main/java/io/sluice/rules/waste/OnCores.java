package io.sluice.rules.waste;

import static java.util.Objects.requireNonNullElse;

import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Rule;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;
import java.time.Duration;

/** A rule about how many of its cores a job with no GPU keeps busy. */
abstract class OnCores implements Rule.OfRun {
    private static final double USUAL_MIB_A_CPU = 2048;

    private final int coresAtLeast;
    private final long after;

    OnCores(int usualCores, Settings settings) {
        this.coresAtLeast = settings.count("cores-at-least", usualCores);
        this.after = settings.seconds("after", Duration.ofHours(1));
    }

    abstract Verdict judge(RunCase run, double busyCpus);

    @Override
    public final Verdict judge(RunCase run) {
        if (!run.hasRun(after) || run.cores() < Math.max(2, coresAtLeast) || run.mayUseGpus()) {
            return Verdict.NO_CONCERN;
        }
        Double busy = run.busyCpus();
        return busy == null ? Verdict.NEEDS_CPU_USE : judge(run, busy);
    }

    /** The cores that it has a use for: those that it kept busy, or those that go with the memory that it used. A partition of whole nodes gives it no fewer than one has. */
    static double neededCores(RunCase run, double busyCpus) {
        double cpusAMib = run.most(shape -> (double) shape.cpus() / shape.memoryMib());
        double forMemory =
                requireNonNullElse(run.peakMemoryMib(), 0.0) * (cpusAMib == 0 ? 1 / USUAL_MIB_A_CPU : cpusAMib);
        double least = run.hardware.wholeNodes() ? run.cores() / run.nodes() : 0;
        return Math.max(Math.max(busyCpus, least), forMemory * run.cores() / run.held.cpus());
    }

    static Waste unneeded(RunCase run, double busyCpus) {
        return Waste.ofCpus(
                run.held.cpus() * Math.max(0, 1 - Math.ceil(neededCores(run, busyCpus)) / run.cores()),
                run.run.activeSeconds());
    }

    /** With fewer CPUs, it would get less memory by default. */
    static String keepingMemory(RunCase run) {
        double peak = requireNonNullElse(run.peakMemoryMib(), 0.0) / run.nodes();
        return peak <= 1024 ? "" : " " + Requests.memoryOption(peak * Requests.HEADROOM);
    }
}
