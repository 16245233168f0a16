package io.sluice.rules.citizenship;

import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.WaitReasons;
import io.sluice.rules.Finding;
import io.sluice.rules.Hardware;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** A job waits for what no other job's end will bring. Limits on all of somebody's jobs together are no such thing. */
public final class NeverStarts implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
                    "never-starts", "Job that can never start", settings -> new NeverStarts())
            .after(Duration.ofMinutes(10));

    private record Cause(Pattern reason, String cure) {
        Cause(String reason, String cure) {
            this(Pattern.compile("(?i)" + reason), cure);
        }
    }

    /** The first that matches the start of Slurm's reason counts. */
    private static final List<Cause> CAUSES = List.of(
            new Cause("DependencyNever", "scancel %s  # or: scontrol update JobId=%1$s Dependency="),
            new Cause(
                    "PartitionTimeLimit|(QOS|Assoc)MaxWall",
                    "scontrol update JobId=%s TimeLimit=TIME  # one within the limit"),
            new Cause(
                    "(Account|QOS)NotAllowed",
                    "scontrol update JobId=%s Partition=NAME  # one that takes its account and QOS"),
            new Cause(
                    "Partition(NodeLimit|Config)|BadConstraints|(QOS|Assoc)Max\\w*(PerJob|PerNode)|QOSMin",
                    "scancel %s  # and submit it with a request that its partition and QOS allow"));

    @Override
    public Verdict judge(RunCase run) {
        if (run.run.state() != RunState.PENDING) {
            return Verdict.NO_CONCERN;
        }
        String reason = WaitReasons.reason(run.run);
        if (reason == null) {
            return new Verdict.Unknown("the reason for which the job waits");
        }
        // Slurm gives the reason of only one of several partitions.
        if (run.run.partition().contains(",") && !reason.startsWith("Dependency")) {
            return Verdict.NO_CONCERN;
        }
        // Slurm gives this reason too while nodes that it needs are down.
        RunCase.Moment moment = run.moment;
        if (reason.startsWith("PartitionNodeLimit")
                && run.nodes() > moment.nodesInService()
                && run.nodes() <= moment.nodesInService() + moment.nodesOutOfService()) {
            return Verdict.CLEAR;
        }
        // All that is known of a job in a file is that it has waited since then.
        long since = moment.isCurrent() ? 0 : run.run.submit();
        String job = run.run.job().replaceFirst("%\\d+]", "]");
        for (Cause cause : CAUSES) {
            if (cause.reason().matcher(reason).lookingAt()) {
                return Finding.of(
                                WaitReasons.why(run.run) + " (" + reason + ")",
                                cause.cure().formatted(job))
                        .since(since);
            }
        }
        return run.hardware.isKnown()
                        && run.most(Hardware.Shape::cpus) == 0
                        && run.size().gpusByType().size() == 1
                ? Finding.of(
                                "no node of " + run.run.partition() + " has the GPUs that it asks for",
                                "scancel " + job + "  # and submit it to a partition that has them")
                        .since(since)
                : Verdict.CLEAR;
    }
}
