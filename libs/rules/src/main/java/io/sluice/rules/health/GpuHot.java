package io.sluice.rules.health;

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

/** A card stays too hot, or its hardware slows it for heat. */
public final class GpuHot implements Rule.OfNode {
    public static final RuleType TYPE = RuleType.of("gpu-hot", "GPU too hot", GpuHot::new, RuleType.Trait.SHARED)
            .urgentAfter(Duration.ofHours(1))
            .needing("GPU samples")
            .after(Duration.ofMinutes(5));

    private static final long HARDWARE_THERMAL_SLOWDOWN = 0x40;

    private final int celsius;

    private GpuHot(Settings settings) {
        this.celsius = settings.count("celsius", 90);
    }

    @Override
    public void judge(NodeCase node, Consumer<Verdict> verdicts) {
        verdicts.accept(node.judgeCards(
                NodeSample.GpuState::celsius,
                "the GPUs' temperatures",
                (state, heat) -> {
                    boolean isSlowed = (requireNonNullElse(state.throttling(), 0L) & HARDWARE_THERMAL_SLOWDOWN) != 0;
                    return heat >= celsius || isSlowed
                            ? "is at " + Figures.tenths(heat) + " °C" + (isSlowed ? " and slowed for it" : "")
                            : null;
                },
                "Check its cooling. If it stays so: " + Requests.drain(node.name(), "gpu-hot")));
    }
}
