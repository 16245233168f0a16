package io.sluice.rules.waste;

import io.sluice.contracts.Change;
import io.sluice.contracts.Sampled;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Figures;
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

/** A job holds GPUs that do nothing: one sample after another finds them idle or, once it has ended, none has found them busy. */
public final class IdleGpu implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
                    "idle-gpu", "GPU held but idle", IdleGpu::new, RuleType.Trait.SHARED, RuleType.Trait.OF_GPUS)
            .urgentAfter(Duration.ofHours(2))
            .needing("GPU samples");

    private final long after;
    private final long cancelAfter;

    private IdleGpu(Settings settings) {
        this.after = settings.seconds("after", Duration.ofMinutes(30));
        this.cancelAfter = settings.seconds("cancel-after", Duration.ZERO);
        long urgentAfter = settings.seconds("urgent-after", TYPE.urgentAfter());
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

    /**
     * Whether the job has had both warnings in time, and recent samples show that all its GPUs have been idle throughout.
     *
     * @param urgentAfter with the next, when the second warning was due and when it was given
     */
    public boolean isToBeCancelled(RunCase run, long urgentAfter, long urgentSince) {
        long idle = 0;
        for (Activity node : run.activity) {
            for (Activity.Gpu gpu : node.gpus()) {
                // Only what was sampled counts here, and a sample that is overdue vouches for nothing.
                if (run.now - node.at() > 2L * node.interval()
                        || node.idleSeconds(gpu.streak(), run) - (run.now - node.at()) < cancelAfter) {
                    return false;
                }
                idle++;
            }
        }
        return cancels(run) && idle >= run.held.gpus() && run.now - urgentSince >= cancelAfter - urgentAfter;
    }

    private boolean cancels(RunCase run) {
        return cancelAfter > 0
                && run.held.gpus() > 0
                && Change.JOB.matcher(run.run.job()).matches();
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
                                        ? "a job's " + Figures.counted(idle, "GPU")
                                        : idle + " of a job's " + held + " GPUs")
                                + (idle == 1 ? " has" : " have") + " done nothing for " + (idle == 1 ? "" : "up to ")
                                + Durations.text(longest),
                        (idle == held
                                        ? "End the job with scancel, or make its program use the GPU"
                                        : Requests.gpus(run.nodes(), held - idle))
                                + (cancels(run)
                                        ? ". It is cancelled once all its GPUs have been idle for "
                                                + Durations.text(cancelAfter)
                                        : ""))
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
