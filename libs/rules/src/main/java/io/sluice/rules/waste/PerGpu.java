package io.sluice.rules.waste;

import io.sluice.rules.Finding;
import io.sluice.rules.Hardware;
import io.sluice.rules.Rule;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A job takes so much of a node for each GPU that the other GPUs there are of no use. With no limit of the site's, that is
 * over twice a GPU's share of the node, of which it used no more than that share.
 */
abstract class PerGpu implements Rule.OfRun {
    private static final int TOLERANCE = 2;

    private final long most;
    private final long after;

    PerGpu(long most, Settings settings) {
        this.most = most;
        this.after = settings.seconds("after", Duration.ofMinutes(30));
    }

    abstract long held(RunCase run);

    abstract long ofNode(Hardware.Shape shape);

    /** Null if that is not known. */
    abstract @Nullable Double used(RunCase run);

    abstract Verdict lacking();

    /** All for one GPU. */
    abstract Finding finding(RunCase run, double held, double fair);

    @Override
    public final Verdict judge(RunCase run) {
        long gpus = run.held.gpus();
        if (gpus == 0 || !run.hasRun(after) || run.hardware.wholeNodes()) {
            return Verdict.NO_CONCERN;
        }
        double each = (double) held(run) / gpus;
        if (most > 0) {
            return each > (double) most ? finding(run, each, (double) most) : Verdict.CLEAR;
        }
        double share = run.most(shape -> (double) ofNode(shape) / shape.gpus());
        if (share == 0) {
            return Verdict.NEEDS_HARDWARE;
        }
        if (each <= TOLERANCE * share) {
            return Verdict.CLEAR;
        }
        if (run.hardware.hasSlices()) {
            return new Verdict.Unknown("a limit of the site's, as a share of a node with MIG slices is not known");
        }
        Double used = used(run);
        return used == null ? lacking() : used > share * gpus ? Verdict.CLEAR : finding(run, each, share);
    }
}
