package io.sluice.formats.scontrol;

import io.sluice.contracts.Tres;
import io.sluice.formats.ControllerJob;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.grammar.Durations;
import io.sluice.formats.grammar.Gres;
import io.sluice.formats.grammar.HostList;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.formats.text.KeyedRecords;
import io.sluice.formats.text.Pairs;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One record of {@code scontrol show jobs}. */
final class ScontrolJob {
    private static final Pattern ON_NODES =
            Pattern.compile("\\sNodes=(\\S+) CPU_IDs=\\S* Mem=\\d+ GRES(?:_IDX)?=(\\S*)");
    private static final List<String> REQUESTS =
            List.of("TresPerJob", "TresPerNode", "TresPerSocket", "TresPerTask", "Gres");

    private ScontrolJob() {}

    /** Throws {@link IllegalArgumentException} with the cause. */
    static ControllerJob read(String text, String cluster, Intake intake) {
        KeyedRecords.Named named = KeyedRecords.cutOutName(text, " JobName=", " UserId=");
        Pairs pairs = named.others();
        pairs.require("JobState", "RunTime", "SubmitTime", "StartTime", "EndTime", "NumCPUs", "MinCPUsNode");
        ControllerJob job = new ControllerJob();
        RunDraft run = job.run;
        run.cluster = cluster;
        run.seenAt = intake.seenAt();
        run.jobId = pairs.value("JobId", Counts::whole);
        run.label = JobLabels.of(
                pairs.count("ArrayJobId"),
                pairs.text("ArrayTaskId"),
                pairs.count("HetJobId"),
                pairs.count("HetJobOffset"));
        run.name = named.name();
        run.user = KeyedRecords.withoutId(pairs.text("UserId"));
        run.account = pairs.text("Account");
        run.partition = pairs.text("Partition");
        run.qos = pairs.text("QOS");
        run.nodes = pairs.text("NodeList");
        run.timeLimitSeconds = pairs.value("TimeLimit", limit -> Optional.ofNullable(Durations.limitSeconds(limit)))
                .orElse(null);
        job.states = List.of(pairs.text("JobState"));
        // Before Slurm 23.02 one field has the request until the job starts, and then the allocation.
        run.requested = pairs.value(pairs.has("ReqTRES") || !run.nodes.isEmpty() ? "ReqTRES" : "TRES", Tres::parse);
        run.allocated = pairs.value(pairs.has("AllocTRES") || run.nodes.isEmpty() ? "AllocTRES" : "TRES", Tres::parse);
        job.runSeconds = pairs.value("RunTime", time -> time.equals("INVALID") ? 0 : Durations.seconds(time));
        run.elapsed = job.runSeconds;
        run.readTimes(
                intake,
                pairs.text("SubmitTime"),
                pairs.text("EligibleTime"),
                pairs.text("StartTime"),
                pairs.text("EndTime"));
        job.reason = pairs.text("Reason").replace('_', ' ');
        job.priority = pairs.count("Priority");
        job.resizedAt = intake.time(pairs.text("ResizeTime"), run.submit);
        job.suspendedAt = intake.time(pairs.text("SuspendTime"), run.submit);
        job.secondsBeforeThat = pairs.count("SecsPreSuspend");
        job.held = pairs.has("JOB_GRES") ? Gres.parse(pairs.text("JOB_GRES")) : onNodes(text);
        job.asksForGpus = REQUESTS.stream().anyMatch(key -> Gres.asksForGpus(pairs.text(key)));
        return job;
    }

    /** A line of -d stands for each of its nodes. */
    private static List<Gres> onNodes(String text) {
        return ON_NODES.matcher(text)
                .results()
                .flatMap(line -> {
                    int nodes = HostList.expand(line.group(1)).size();
                    return Gres.parse(line.group(2)).stream().map(gres -> gres.times(nodes));
                })
                .toList();
    }
}
