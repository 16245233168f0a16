package io.sluice.rules.health;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Finding;
import io.sluice.rules.NodeCase;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Verdict;
import java.util.function.Consumer;

/** A card's memory has had errors that could not be corrected, since its driver was loaded. */
public final class EccErrors implements Rule.OfNode {
    public static final RuleType TYPE = RuleType.of(
                    "ecc-errors", "GPU memory errors", settings -> new EccErrors(), RuleType.Trait.SHARED)
            .needing("GPU samples");

    @Override
    public void judge(NodeCase node, Consumer<Verdict> verdicts) {
        Verdict verdict = node.judgeCards(
                NodeSample.GpuState::eccErrors,
                "the GPUs' counts of ECC errors",
                (state, errors) -> errors > 0 ? "has had " + Figures.counted(errors, "uncorrected ECC error") : null,
                Requests.drain(node.name(), "ecc-errors") + "  # then reset the card: nvidia-smi -r");
        verdicts.accept(verdict instanceof Finding finding ? finding.urgentIf(true) : verdict);
    }
}
