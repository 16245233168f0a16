package io.sluice.rules.health;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.NodeSample;
import io.sluice.rules.Finding;
import io.sluice.rules.NodeCase;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** A node that has sent samples, and is in service, sends no more. */
public final class SilentAgent implements Rule.OfNode {
    public static final RuleType TYPE = RuleType.of("silent-agent", "Silent agent", settings -> new SilentAgent())
            .needing("an agent")
            .after(Duration.ofMinutes(10));

    @Override
    public void judge(NodeCase node, Consumer<Verdict> verdicts) {
        NodeSample last = node.last();
        ClusterFact.Node slurms = node.slurms();
        if (slurms != null && slurms.hasState() && !NodeDown.isInService(slurms)) {
            return;
        }
        if (last == null) {
            verdicts.accept(new Verdict.Unknown("a first sample of the node"));
        } else if (node.sample() != null) {
            verdicts.accept(Verdict.CLEAR);
        } else if (!last.staleAt(last.at() + node.cluster().listening().silentSeconds(last.at()))) {
            verdicts.accept(Verdict.NOT_YET);
        } else {
            verdicts.accept(Finding.of(
                    node.name() + " has sent no sample since " + Instant.ofEpochSecond(last.at())
                            + ", so its jobs are not judged",
                    "On the node: systemctl status sluice-agent  # or, if all are silent: sluice status"));
        }
    }
}
