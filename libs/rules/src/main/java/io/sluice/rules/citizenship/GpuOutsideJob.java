package io.sluice.rules.citizenship;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.rules.Finding;
import io.sluice.rules.Names;
import io.sluice.rules.NodeCase;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Somebody with no job on a node computes on its GPUs. Displays, the driver's own daemons and root are spared, and so is a
 * node that is out of service, on which admins run tests.
 */
public final class GpuOutsideJob implements Rule.OfNode {
    public static final RuleType TYPE = RuleType.of("gpu-outside-job", "GPU used outside any job", GpuOutsideJob::new)
            .urgentAfter(Duration.ofHours(1))
            .needing("agents on the GPU nodes of a followed cluster")
            .after(Duration.ofMinutes(5));

    private static final Names NEVER =
            new Names(List.of("X", "Xorg*", "Xwayland", "Xvnc", "gnome-*", "nvidia-*", "nv-hostengine", "dcgm*"));

    private final Names allowed;

    private GpuOutsideJob(Settings settings) {
        this.allowed = settings.names("allowed");
    }

    @Override
    public void judge(NodeCase node, Consumer<Verdict> verdicts) {
        NodeSample sample = node.sample();
        if (node.slurms() == null
                || node.slurms().gpus().isEmpty()
                || !node.slurms().takesJobs()) {
            return;
        }
        if (sample == null || sample.gpus().isEmpty() || !node.cluster().isFresh()) {
            verdicts.accept(node.cluster().isFresh() ? Verdict.NEEDS_SAMPLES : Verdict.NEEDS_POLLS);
            return;
        }
        Map<String, List<NodeSample.Task>> byUser = new HashMap<>();
        boolean unexplained = false;
        for (NodeSample.Gpu gpu : sample.gpus()) {
            unexplained |= gpu.job() == null
                    && gpu.tasks().isEmpty()
                    && requireNonNullElse(gpu.state().percent(), 0.0) >= 1;
            for (NodeSample.Task task : gpu.tasks()) {
                if (task.job() == null && !isSpared(task) && !node.hasJobOf().test(task.user())) {
                    byUser.computeIfAbsent(task.user(), user -> new ArrayList<>())
                            .add(task);
                }
            }
        }
        verdicts.accept(
                unexplained ? new Verdict.Unknown("the GPUs' processes, which exporters do not tell") : Verdict.CLEAR);
        byUser.forEach((user, tasks) -> verdicts.accept(Finding.of(
                        Programs.named(tasks) + " on the GPUs of " + node.name() + ", with no job there",
                        Programs.kill(tasks) + "  # and run it as a job: srun --gres=gpu:1 --pty bash")
                .about(Finding.About.user(user))));
    }

    private boolean isSpared(NodeSample.Task task) {
        String program = Programs.program(task);
        return task.user().isEmpty() || task.user().equals("root") || NEVER.has(program) || allowed.has(program);
    }
}
