package io.sluice.formats.grammar;

import io.sluice.contracts.Run;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Why a job waits, in plain words. */
public final class WaitReasons {
    private record Meaning(Pattern reason, String why) {
        Meaning(String reason, String why) {
            this(Pattern.compile("(?i)" + reason), why);
        }
    }

    /** The first that matches the start of Slurm's reason counts. */
    private static final List<Meaning> MEANINGS = List.of(
            new Meaning("Priority", "jobs of higher priority come first"),
            new Meaning("Resources", "it is next, once enough CPUs, memory or GPUs are free"),
            new Meaning("DependencyNever", "it depends on a job that did not end as needed, so it will never start"),
            new Meaning("Dependency", "it waits for another job"),
            new Meaning("BeginTime", "its earliest start has not come"),
            new Meaning("JobHeldUser", "its owner holds it; 'scontrol release' lets it go"),
            new Meaning("JobHeldAdmin", "an administrator holds it"),
            new Meaning(
                    "JobHoldMaxRequeue|launch failed|job requeued in held",
                    "it was held when it was requeued; 'scontrol release' lets it go"),
            new Meaning("JobArrayTaskLimit", "its array runs as many tasks at once as it allows"),
            new Meaning("ReqNodeNotAvail|Nodes required", "nodes that it needs are down, drained, reserved or taken"),
            new Meaning("Reservation|Resv", "its reservation has not begun, or has no room"),
            new Meaning("Licenses", "it waits for a licence"),
            new Meaning("Partition(Down|Inactive)", "its partition takes no jobs now"),
            new Meaning("Partition", "it asks for more time or nodes than its partition allows"),
            new Meaning("BadConstraints", "no nodes have what it asks for"),
            new Meaning("Invalid|(Account|QOS)NotAllowed", "its account or QOS cannot be used here"),
            new Meaning(
                    "(QOS|Assoc)\\w*(PerJob|PerNode)|QOSMin",
                    "its request is outside what its QOS or account allows one job, so it will not start unchanged"),
            new Meaning("(QOS|Assoc)Grp\\w*(?<!Run)(Minutes|Wall)", "the budget of its account or QOS is used up"),
            new Meaning("QOS\\w*PerUser", "its owner's running jobs have reached a limit of its QOS"),
            new Meaning("QOS|Max\\w*PerAccount", "running jobs have reached a limit of its QOS"),
            new Meaning("Assoc", "running jobs have reached a limit of its owner or account"),
            new Meaning("Cleaning|Prolog", "its nodes are being cleaned up or prepared"),
            new Meaning("None", "the scheduler has not looked at it yet"));

    private WaitReasons() {}

    public static @Nullable String reason(Run run) {
        return run.waiting() == null || run.waiting().reason().isEmpty()
                ? null
                : run.waiting().reason();
    }

    /** Slurm's own words for a reason that is not known here. */
    public static @Nullable String why(Run run) {
        String reason = reason(run);
        return reason == null
                ? null
                : MEANINGS.stream()
                        .filter(meaning -> meaning.reason().matcher(reason).lookingAt())
                        .map(Meaning::why)
                        .findFirst()
                        .orElse(reason);
    }
}
