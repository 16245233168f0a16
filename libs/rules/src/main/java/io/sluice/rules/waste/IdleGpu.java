package io.sluice.rules.waste;

import io.sluice.contracts.Change;
import io.sluice.contracts.Sampled;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.HostList;
import io.sluice.formats.grammar.Requests;
import io.sluice.rules.Activity;
import io.sluice.rules.Finding;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import io.sluice.rules.Waste;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A job holds GPUs that do nothing: one sample after another finds them idle or, once it has ended, none has found them busy. */
public final class IdleGpu implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
                    "idle-gpu", "GPU held but idle", IdleGpu::new, RuleType.Trait.SHARED, RuleType.Trait.OF_GPUS)
            .urgentAfter(Duration.ofHours(2))
            .needing("GPU samples");

    /**
     * Of all a job's GPUs at once.
     *
     * @param sampledSeconds the seconds up to the last sample
     * @param isCurrent whether no sample is overdue
     */
    public record Idleness(long since, long seconds, long sampledSeconds, boolean isCurrent) {}

    private final long after;
    private final long urgentAfter;
    private final long cancelAfter;

    private IdleGpu(Settings settings) {
        this.after = settings.seconds("after", Duration.ofMinutes(30));
        this.cancelAfter = settings.seconds("cancel-after", Duration.ZERO);
        this.urgentAfter = settings.seconds("urgent-after", TYPE.urgentAfter());
        settings.require(
                cancelAfter == 0 || (after < urgentAfter && urgentAfter < cancelAfter),
                "a job is warned twice before it is cancelled, so 'after' must be less than 'urgent-after', and that less than 'cancel-after'");
    }

    @Override
    public long lookbackSeconds() {
        return Math.max(after, cancelAfter);
    }

    @Override
    public Verdict judge(RunCase run) {
        if (run.run.start() == null
                || (run.held.gpus() == 0
                        && run.activity.stream().allMatch(node -> node.gpus().isEmpty()))) {
            return Verdict.NO_CONCERN;
        }
        return run.run.end() == null ? judgeNow(run) : judgeEnded(run);
    }

    /** The idle seconds at which a job is warned, warned again and cancelled. */
    public List<Long> steps() {
        return List.of(after, urgentAfter, cancelAfter);
    }

    /** For a job that can be cancelled, if samples show that each of its GPUs is idle. */
    public Optional<Idleness> whollyIdle(RunCase run) {
        if (cancelAfter == 0
                || !Change.JOB.matcher(run.run.job()).matches()
                || !Change.NAME.matcher(run.run.user()).matches()) {
            return Optional.empty();
        }
        Idleness all = new Idleness(0, Long.MAX_VALUE, Long.MAX_VALUE, true);
        long seen = 0;
        for (Activity node : run.activity) {
            for (Activity.Gpu gpu : node.gpus()) {
                Long since = gpu.streak().idleSince();
                if (since == null) {
                    return Optional.empty();
                }
                long seconds = node.idleSeconds(gpu.streak(), run);
                all = new Idleness(
                        Math.max(all.since(), since),
                        Math.min(all.seconds(), seconds),
                        Math.min(all.sampledSeconds(), Math.min(seconds, node.at() - since)),
                        all.isCurrent() && run.now - node.at() <= 2L * node.interval());
                seen++;
            }
        }
        return run.held.gpus() > 0 && seen >= run.held.gpus() ? Optional.of(all) : Optional.empty();
    }

    private Verdict judgeNow(RunCase run) {
        List<String> nodes = new ArrayList<>();
        long seen = 0;
        long idle = 0;
        long longest = 0;
        long seconds = 0;
        boolean mayGoOn = false;
        for (Activity node : run.activity) {
            for (Activity.Gpu gpu : node.gpus()) {
                long lasted = node.idleSeconds(gpu.streak(), run);
                seen++;
                mayGoOn |= !gpu.streak().followsWork();
                if (gpu.streak().idleSince() != null && lasted >= after) {
                    idle++;
                    longest = Math.max(longest, lasted);
                    seconds += lasted;
                    nodes.add(node.node());
                }
            }
        }
        if (idle == 0) {
            return seen < run.held.gpus() ? Verdict.NEEDS_GPU_USE : mayGoOn ? Verdict.NOT_YET : Verdict.CLEAR;
        }
        long held = Math.max(seen, run.held.gpus());
        return Finding.of(
                        (idle == held
                                        ? "a job's " + (idle == 1 ? "GPU" : idle + " GPUs")
                                        : idle + " of a job's " + held + " GPUs")
                                + (idle == 1 ? " has" : " have") + " done nothing for " + (idle == 1 ? "" : "up to ")
                                + Durations.text(longest),
                        (idle == held
                                ? "End the job with scancel, or make its program use the GPU"
                                : Requests.gpus(run.nodes(), held - idle)))
                .wasting(Waste.ofGpus((double) seconds))
                .since(run.now - longest)
                .about(Finding.About.place(HostList.of(nodes)));
    }

    private Verdict judgeEnded(RunCase run) {
        if (!run.hasRun(after)) {
            return Verdict.NO_CONCERN;
        }
        Sampled sampled = run.ofGpus();
        if (sampled == null) {
            return Verdict.NEEDS_GPU_USE;
        }
        long used = run.held.gpus() - sampled.unusedGpus();
        return sampled.unusedGpus() == 0
                ? Verdict.CLEAR
                : Finding.of(
                                "no sample in " + Durations.text(run.run.activeSeconds()) + " found "
                                        + (used <= 0
                                                ? "a GPU"
                                                : sampled.unusedGpus() + " of its " + run.held.gpus() + " GPUs")
                                        + " busy",
                                used <= 0
                                        ? "Ask for no GPU, or make the program use it"
                                        : Requests.gpus(run.nodes(), used))
                        .wasting(Waste.ofGpus((double) sampled.unusedGpuSeconds()));
    }
}
