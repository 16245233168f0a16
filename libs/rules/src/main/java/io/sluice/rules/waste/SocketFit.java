package io.sluice.rules.waste;

import io.sluice.rules.Finding;
import io.sluice.rules.Hardware;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.List;

/** A job's tasks are of a size at which one of them has to span two sockets, so that its threads reach for far memory. */
public final class SocketFit implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
            "socket-fit", "Tasks do not fit the sockets", SocketFit::new, RuleType.Trait.HOUSE, RuleType.Trait.DAILY);

    private final long after;

    private SocketFit(Settings settings) {
        this.after = settings.seconds("after", Duration.ofMinutes(30));
    }

    @Override
    public Verdict judge(RunCase run) {
        if (!run.hasRun(after) || run.held.cpus() < 2) {
            return Verdict.NO_CONCERN;
        }
        long tasks = run.run.extras().tasks();
        long cpus = run.run.requested().cpus();
        if (tasks == 0 || cpus == 0) {
            return new Verdict.Unknown("the job's tasks, which only a poll of the controller tells");
        }
        if (!run.hardware.isKnown() || run.hardware.shapes().stream().anyMatch(shape -> shape.sockets() == 0)) {
            return Verdict.NEEDS_HARDWARE;
        }
        long threads = cpus / tasks;
        long onANode = (tasks + run.nodes() - 1) / run.nodes();
        List<Hardware.Shape> possible = run.hardware.shapes().stream()
                .filter(shape -> shape.cpus() >= threads * onANode && shape.offers(run.held))
                .toList();
        if (cpus % tasks != 0
                || onANode < 2
                || threads < 2
                || possible.isEmpty()
                || possible.stream().anyMatch(shape -> fits(shape, onANode, threads))) {
            return Verdict.CLEAR;
        }
        int sockets = possible.get(0).sockets();
        long socket = possible.get(0).cpus() / sockets;
        long onASocket = (onANode + sockets - 1) / sockets;
        return Finding.of(
                onANode + " tasks of " + threads + " CPUs do not fit " + sockets + " sockets of " + socket,
                "#SBATCH --ntasks-per-socket=" + onASocket + " --cpus-per-task=" + Math.max(1, socket / onASocket));
    }

    private static boolean fits(Hardware.Shape shape, long tasks, long threads) {
        long socket = Math.max(1, shape.cpus() / shape.sockets());
        return threads % socket == 0 || tasks <= shape.sockets() * (socket / threads);
    }
}
