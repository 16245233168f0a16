package io.sluice.rules;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.NodeSample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A node that Slurm has, or that sends samples.
 *
 * @param slurms null for one that Slurm does not have, such as a login node
 * @param last its latest sample, however old
 * @param hasJobOf whether a user has a job on it
 */
public record NodeCase(
        ClusterCase cluster,
        String name,
        ClusterFact.@Nullable Node slurms,
        @Nullable NodeSample last,
        Predicate<String> hasJobOf) {

    /** The latest, if it is recent. */
    public @Nullable NodeSample sample() {
        return last == null || last.staleAt(cluster.now()) ? null : last;
    }

    /**
     * For a rule about a sensor that cards can lack. It finds one thing for all the cards.
     *
     * @param fault what is wrong with a card whose sensor reads so; null if nothing is
     */
    public <T> Verdict judgeCards(
            Function<NodeSample.GpuState, @Nullable T> sensor,
            String lacking,
            BiFunction<NodeSample.GpuState, T, @Nullable String> fault,
            String advice) {
        NodeSample sample = sample();
        if (sample == null || sample.gpus().isEmpty()) {
            boolean hasGpus = slurms != null
                    ? !slurms.gpus().isEmpty()
                    : last != null && !last.gpus().isEmpty();
            return hasGpus ? Verdict.NEEDS_SAMPLES : Verdict.NO_CONCERN;
        }
        List<String> faults = new ArrayList<>();
        boolean known = false;
        for (NodeSample.Gpu gpu : sample.gpus()) {
            T reading = gpu.slice() == null ? sensor.apply(gpu.state()) : null;
            String wrong = reading == null ? null : fault.apply(gpu.state(), reading);
            known |= reading != null;
            if (wrong != null) {
                faults.add("GPU " + gpu.label() + " " + wrong);
            }
        }
        return !faults.isEmpty()
                ? Finding.of(String.join("; ", faults), advice)
                : known ? Verdict.CLEAR : new Verdict.Unknown(lacking);
    }
}
