package io.sluice.rules.citizenship;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.grammar.Figures;
import io.sluice.rules.Finding;
import io.sluice.rules.Names;
import io.sluice.rules.NodeCase;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Somebody keeps a heavy program running on a login node. Copying and building are what such a node is for. */
public final class LoginProcess implements Rule.OfNode {
    public static final RuleType TYPE = RuleType.of("login-process", "Heavy process on a login node", LoginProcess::new)
            .urgentAfter(Duration.ofHours(1))
            .needing("an agent on a login node")
            .after(Duration.ofMinutes(15));

    private static final String[] USUAL = {
        "rsync", "scp", "sftp*", "ssh*", "rclone", "cp", "tar", "gzip", "pigz", "xz", "zstd", "zip", "unzip", "git",
        "wget", "curl", "cc1*", "cicc", "ld", "rustc"
    };

    private final int cpus;
    private final long memoryMib;
    private final Names allowed;

    private LoginProcess(Settings settings) {
        this.cpus = settings.count("cpus", 1);
        this.memoryMib = 1024L * settings.count("memory-gib", 16);
        this.allowed = settings.names("allowed", USUAL);
    }

    @Override
    public void judge(NodeCase node, Consumer<Verdict> verdicts) {
        NodeSample sample = node.sample();
        if (node.slurms() != null && (node.last() == null || node.last().heavy().isEmpty())) {
            return;
        }
        // An agent's first sample has no rates.
        verdicts.accept(
                sample == null ? Verdict.NEEDS_SAMPLES : sample.seconds() == 0 ? Verdict.NOT_YET : Verdict.CLEAR);
        Stream.ofNullable(sample)
                .flatMap(recent -> recent.heavy().stream())
                .filter(task -> !task.user().isEmpty() && !allowed.has(task.name()))
                .collect(Collectors.groupingBy(NodeSample.Task::user))
                .forEach((user, tasks) -> {
                    double busy = tasks.stream()
                            .mapToDouble(task -> requireNonNullElse(task.busyCpus(), 0.0))
                            .sum();
                    long mib = tasks.stream()
                            .mapToLong(task -> requireNonNullElse(task.memoryMib(), 0L))
                            .sum();
                    // One that never rests gets a little less than a whole CPU.
                    if (busy >= cpus - 0.1 || mib >= memoryMib) {
                        verdicts.accept(Finding.of(
                                        Programs.named(tasks) + " on " + node.name() + ", with "
                                                + Figures.percent(busy, 1) + " of a CPU and "
                                                + Figures.mib((double) mib),
                                        Programs.kill(tasks) + "  # and run it as a job: srun --pty bash")
                                .about(Finding.About.user(user)));
                    }
                });
    }
}
