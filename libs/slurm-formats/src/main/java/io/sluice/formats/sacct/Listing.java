package io.sluice.formats.sacct;

import io.sluice.contracts.Run;
import io.sluice.formats.Exports;
import io.sluice.formats.Findings;
import io.sluice.formats.Intake;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the records under one header of sacct. A run is passed on once the steps that follow it have been read. */
final class Listing {
    final Layout layout;

    private final Intake intake;
    private final boolean canOnlyBeCounted;
    private @Nullable SacctLine job;
    private @Nullable Run run;
    private long stepsCpuMillis;
    private long peakMemoryKib;
    private long stepsMemoryKib;

    /** Throws {@link FormatException} if the listing lacks what a figure needs. */
    Listing(Layout layout, Intake intake) {
        this.layout = layout;
        this.intake = intake;
        List<String> missing = layout.missing();
        this.canOnlyBeCounted = !missing.isEmpty();
        if (canOnlyBeCounted) {
            intake.lacks("the file lacks " + String.join(", ", missing) + "; export it with: " + Exports.RUNS);
        }
        if (!layout.tellsSeconds() || !layout.tellsCpus()) {
            intake.findings().unknown(Findings.Figure.CPU_SECONDS);
        }
        if (!layout.tellsSeconds() || !layout.tellsGpus()) {
            intake.findings().unknown(Findings.Figure.GPU_SECONDS);
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause if the fields are no run and no step. */
    void read(List<String> fields) {
        SacctLine line = new SacctLine(layout, layout.cells(fields), intake);
        if (line.isStep(job)) {
            intake.findings().counted("steps", 1);
            if (job != null && line.job().equals(job.job())) {
                stepsCpuMillis += line.cpuMillis();
                long kib = line.memoryKib();
                peakMemoryKib = Math.max(peakMemoryKib, kib);
                stepsMemoryKib += kib;
            } else {
                intake.findings().note("steps that do not follow their job add nothing to its CPU time and memory");
            }
            return;
        }
        finish();
        job = line;
        run = canOnlyBeCounted ? line.toCountedRun() : line.toRun();
    }

    /** Passes on the last run. */
    void finish() {
        Run last = run;
        run = null;
        if (last != null && job != null) {
            long cpuMillis = job.cpuMillis();
            intake.run(last.with(last.extras()
                    .measured(
                            cpuMillis > 0 ? cpuMillis : stepsCpuMillis,
                            Math.max(peakMemoryKib, job.memoryKib()),
                            stepsMemoryKib)));
        }
        stepsCpuMillis = 0;
        peakMemoryKib = 0;
        stepsMemoryKib = 0;
    }
}
