package io.sluice.usage.telemetry;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What to ask for when the same job runs again. Only a run that did its work, or was stopped by a limit, tells. */
public final class NextRequest {

    /** One busy thread on a core of two is 50 %, and no waste. */
    private static final double LOW_CPU_PERCENT = 40;

    private static final double LOW_PERCENT = 50;
    private static final double ENOUGH_SAMPLED_PERCENT = 50;
    private static final long LEAST_SPARE_MIB = 1024;
    private static final long LEAST_SPARE_SECONDS = 1800;

    /** A GPU that was sampled less long may only have been waiting for the job to start up. */
    private static final long LEAST_SECONDS_FOR_GPUS = 600;

    private NextRequest() {}

    /** Lines for a script, each with its reason. A run that follows another of its job had only the rest to do, so its time tells nothing. */
    public static List<String> of(Run run, RunUse use, boolean isOnlyRun) {
        long nodes = Math.max(1, run.recorded().count(Tres.NODE));
        long mib = run.recorded().count(Tres.MEMORY);
        long limit = requireNonNullElse(run.timeLimitSeconds(), 0L);
        List<String> lines = new ArrayList<>();
        if (run.state() == RunState.OUT_OF_MEMORY && mib > 0) {
            lines.add(memory(2.0 * mib / nodes, "it ran out of memory"));
        }
        if (run.state() == RunState.TIMEOUT && limit > 0) {
            lines.add(time(2 * limit, "it ran out of time"));
        }
        if (run.state() != RunState.COMPLETED) {
            return lines;
        }
        gpus(run, use, nodes).ifPresent(lines::add);
        if (use.cpuPercent() != null && use.cpuPercent().doubleValue() < LOW_CPU_PERCENT) {
            double busy = use.cpuPercent().doubleValue() / 100 * run.recorded().cpus();
            long enough = Math.max(Math.max(nodes, run.allocated().gpus()), (long) Math.ceil(busy * Requests.HEADROOM));
            if (2 * enough < run.recorded().cpus()) {
                lines.add(String.format(
                        Locale.ROOT,
                        "#SBATCH --cpus-per-task=%d  # if it is one task on each node: %.1f of its %d CPUs were busy",
                        (enough + nodes - 1) / nodes,
                        busy,
                        run.recorded().cpus()));
            }
        }
        if (use.memoryPercent() != null && use.memoryPercent().doubleValue() < LOW_PERCENT) {
            // The whole peak may have been on one node.
            double enough = (use.memoryPercent().doubleValue() + 0.05) / 100 * mib * Requests.HEADROOM;
            if ((double) mib / nodes - Math.max(enough, 1024) >= LEAST_SPARE_MIB) {
                lines.add(memory(enough, "its peak was " + use.memoryPercent() + " % of its memory"));
            }
        }
        if (isOnlyRun
                && 2 * run.activeSeconds() < limit
                && limit - Durations.enoughFor(run.activeSeconds()) >= LEAST_SPARE_SECONDS) {
            lines.add(time(
                    Durations.enoughFor(run.activeSeconds()),
                    "it took " + Tally.percent(run.activeSeconds(), limit) + " % of its limit"));
        }
        return lines;
    }

    private static Optional<String> gpus(Run run, RunUse use, long nodes) {
        long held = run.allocated().gpus();
        long unused = use.eachGpu().stream()
                .filter(gpu -> gpu.idlePercent() != null && gpu.idlePercent().intValue() == 100)
                .count();
        if (unused == 0
                || run.activeSeconds() < LEAST_SECONDS_FOR_GPUS
                || use.gpuSampledPercent() == null
                || use.gpuSampledPercent().doubleValue() < ENOUGH_SAMPLED_PERCENT) {
            return Optional.empty();
        }
        return Optional.of(
                unused >= held
                        ? "# Ask for no GPU, or make the program use it: no sample found one busy"
                        : Requests.gpus(nodes, held - unused) + "  # " + unused + " of its " + held
                                + " GPUs were never found busy");
    }

    private static String memory(double mibANode, String reason) {
        return Requests.memory(mibANode) + "  # " + reason;
    }

    private static String time(long seconds, String reason) {
        return Requests.time(seconds) + "  # " + reason;
    }
}
