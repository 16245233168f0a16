package io.sluice.formats.scontrol;

import io.sluice.contracts.Tres;
import io.sluice.formats.ControllerJob;
import io.sluice.formats.GpuRequest;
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
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One record of {@code scontrol show jobs}. */
public final class ScontrolJob {
    private static final Pattern ON_NODES =
            Pattern.compile("\\sNodes=(\\S+) CPU_IDs=\\S* Mem=\\d+ GRES(?:_IDX)?=(\\S*)");

    /** Up to the name. Its group is the raw id. */
    static final String START = "JobId=(\\d{1,12}) (?:\\w+=\\S* ){0,12}?JobName=";

    private static final String NAME = " JobName=";
    private static final Pattern AFTER_NAME = Pattern.compile("((\\n  )? HetJobIdSet=[\\d,-]+)?(\\n  )?$");
    private static final Pattern LANDMARK = Pattern.compile(" (UserId|SubmitTime|MinCPUsNode)=");

    private record Span(int from, int to) {}

    private ScontrolJob() {}

    /** Throws {@link IllegalArgumentException} with the cause. */
    static ControllerJob read(String text, String cluster, Intake intake) {
        int name = text.indexOf(NAME);
        Span own = ownFields(text, name);
        String fields = text.substring(own.from(), own.to());
        Pairs pairs = new Pairs(text.substring(0, name) + fields);
        pairs.require("JobState", "RunTime", "StartTime", "EndTime", "NumCPUs");
        ControllerJob job = new ControllerJob();
        RunDraft run = job.run;
        run.cluster = cluster;
        run.seenAt = intake.seenAt();
        KeyedRecords.readJob(pairs, run);
        run.label = JobLabels.of(
                pairs.count("ArrayJobId"),
                pairs.text("ArrayTaskId"),
                pairs.count("HetJobId"),
                pairs.count("HetJobOffset"));
        run.name = AFTER_NAME
                .matcher(text.substring(name + NAME.length(), own.from()))
                .replaceFirst("");

        job.states = List.of(pairs.text("JobState"));
        // Before Slurm 23.02 one field has the request until the job starts, and then the allocation.
        run.requested = pairs.value(pairs.has("ReqTRES") || !run.nodes.isEmpty() ? "ReqTRES" : "TRES", Tres::parse);
        run.allocated = pairs.value(pairs.has("AllocTRES") || run.nodes.isEmpty() ? "AllocTRES" : "TRES", Tres::parse);
        job.runSeconds = pairs.value("RunTime", Durations::runSeconds);
        run.elapsed = job.runSeconds;
        run.readTimes(
                intake,
                pairs.text("SubmitTime"),
                pairs.text("EligibleTime"),
                pairs.text("StartTime"),
                pairs.text("EndTime"));
        job.reason = pairs.text("Reason").replace('_', ' ');
        job.priority = pairs.count("Priority");
        job.nice = pairs.value("Nice", Counts::signed);
        job.accruesFrom = intake.time(pairs.text("AccrueTime"), run.submit);
        job.resizedAt = intake.time(pairs.text("ResizeTime"), run.submit);
        job.suspendedAt = intake.time(pairs.text("SuspendTime"), run.submit);
        job.secondsBeforeThat = pairs.count("SecsPreSuspend");
        job.held = pairs.has("JOB_GRES") ? Gres.parse(pairs.text("JOB_GRES")) : onNodes(fields);
        run.tasks = pairs.count("NumTasks");
        Pairs rest = new Pairs(text.substring(own.to()));
        job.gpuRequest = new GpuRequest(
                rest.text("TresPerJob"),
                rest.text(rest.has("TresPerNode") ? "TresPerNode" : "Gres"),
                rest.text("TresPerSocket"),
                rest.text("TresPerTask"),
                run.tasks);
        job.exclusive = rest.text("OverSubscribe").equals("NO");
        return job;
    }

    /** Slurm's own fields stand between the job's name and its other free text, and have the three landmarks in a row. */
    private static Span ownFields(String text, int name) {
        List<MatchResult> marks = name < 0
                ? List.of()
                : LANDMARK.matcher(text).region(name, text.length()).results().toList();
        return KeyedRecords.only(IntStream.range(2, marks.size())
                .filter(i -> marks.subList(i - 2, i + 1).stream()
                        .map(mark -> mark.group(1))
                        .toList()
                        .equals(List.of("UserId", "SubmitTime", "MinCPUsNode")))
                .mapToObj(i -> new Span(marks.get(i - 2).start(), marks.get(i).start()))
                .toList());
    }

    /** What one job that {@code scontrol -d} shows holds on a node; empty if it is not there. Throws {@link IllegalArgumentException} with the cause. */
    public static Optional<List<Gres>> heldOn(String node, String text) {
        Span own = ownFields(text, text.indexOf(NAME));
        return ON_NODES.matcher(text.substring(own.from(), own.to()))
                .results()
                .filter(line -> HostList.expand(line.group(1)).contains(node))
                .map(line -> Gres.parse(line.group(2)))
                .findFirst();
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
