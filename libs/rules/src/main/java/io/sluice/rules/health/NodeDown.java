package io.sluice.rules.health;

import io.sluice.contracts.ClusterFact;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.Finding;
import io.sluice.rules.NodeCase;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A node is drained, does not respond or, which is urgent, down. One that saves power, or is in planned work, is neither. */
public final class NodeDown implements Rule.OfNode {
    public static final RuleType TYPE = RuleType.of(
                    "node-down", "Node down or drained", settings -> new NodeDown(), RuleType.Trait.SHARED)
            .needing("a followed cluster")
            .after(Duration.ofMinutes(1));

    private static final Set<String> DOWN = Set.of("DOWN", "FAIL", "ERROR", "INVALID_REG");
    private static final Set<String> PLANNED = Set.of("MAINTENANCE", "REBOOT_REQUESTED", "REBOOT_ISSUED", "FUTURE");
    private static final Set<String> SAVING_POWER =
            Set.of("POWERED_DOWN", "POWERING_DOWN", "POWERING_UP", "POWER_DOWN");

    /** Whether it is meant to be up and running. */
    static boolean isInService(ClusterFact.Node node) {
        return node.takesJobs() && Collections.disjoint(node.states(), SAVING_POWER);
    }

    @Override
    public void judge(NodeCase node, Consumer<Verdict> verdicts) {
        if (node.slurms() != null) {
            verdicts.accept(node.cluster().isFresh() ? judge(node.slurms()) : Verdict.NEEDS_POLLS);
        }
    }

    private static Verdict judge(ClusterFact.Node node) {
        List<String> states = node.states();
        boolean isDown = Collections.disjoint(states, SAVING_POWER)
                ? !Collections.disjoint(states, DOWN)
                : states.contains("DOWN");
        // A node is marked so for a moment when it is resumed. If that lasts, Slurm sets it down.
        boolean isSilent = states.contains("NOT_RESPONDING") && Collections.disjoint(states, SAVING_POWER);
        if (!isDown && !isSilent && !states.contains("DRAIN")) {
            return Verdict.CLEAR;
        }
        if (!Collections.disjoint(states, PLANNED)) {
            return Verdict.NOT_YET;
        }
        int gpus = node.gpus().values().stream().mapToInt(Integer::intValue).sum();
        return Finding.of(
                        node.name() + " is " + (isDown ? "down" : isSilent ? "not responding" : "drained") + ", so its "
                                + node.cpus() + " CPUs" + (gpus == 0 ? "" : " and " + Figures.counted(gpus, "GPU"))
                                + " take no jobs",
                        "See why with sinfo -R. Once it is mended: scontrol update NodeName=" + node.name()
                                + " State=RESUME")
                .urgentIf(isDown)
                .about(Finding.About.NOTHING.with(node.reason().isEmpty() ? "" : "Slurm's reason: " + node.reason()));
    }
}
