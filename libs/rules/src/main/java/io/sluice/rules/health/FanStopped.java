package io.sluice.rules.health;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.grammar.Figures;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.NodeCase;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.function.Consumer;

/** A warm card's fan stands still. Many stop theirs while they are cool, and most in servers have none. */
public final class FanStopped implements Rule.OfNode {
    public static final RuleType TYPE = RuleType.of(
                    "fan-stopped", "GPU fan stopped", FanStopped::new, RuleType.Trait.SHARED)
            .urgentAfter(Duration.ofMinutes(30))
            .needing("GPU samples")
            .after(Duration.ofMinutes(5));

    private final int fromCelsius;

    private FanStopped(Settings settings) {
        this.fromCelsius = settings.count("from-celsius", 70);
    }

    @Override
    public void judge(NodeCase node, Consumer<Verdict> verdicts) {
        // dcgm-exporter, whose samples have no processes, can give zero for a card without a fan.
        NodeSample sample = node.sample();
        boolean hasFans = sample != null
                && sample.gpus().stream()
                        .anyMatch(gpu -> !gpu.tasks().isEmpty()
                                || requireNonNullElse(gpu.state().fanPercent(), 0.0) > 0);
        verdicts.accept(node.judgeCards(
                state -> state.celsius() == null || !hasFans ? null : state.fanPercent(),
                "the speed of the GPUs' fans",
                (state, fan) -> fan == 0 && requireNonNull(state.celsius()) >= fromCelsius
                        ? "is at " + Figures.tenths(requireNonNull(state.celsius())) + " °C, and its fan stands still"
                        : null,
                Requests.drain(node.name(), "fan-stopped")));
    }
}
