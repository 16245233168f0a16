package io.sluice.formats.jobcomp;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Exports;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.KeyedRecords;
import io.sluice.formats.text.Lines;
import io.sluice.formats.text.Pairs;
import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The log of jobcomp/filetxt. Its TRES are the requested ones, so its runs are estimates. */
public final class JobcompLog implements TextFormat {
    private static final Pattern START = Pattern.compile("JobId=\\d+ UserId=\\S+ GroupId=");

    private static final String NAME = " Name=";
    private static final Pattern MIDDLE = Pattern.compile(
            " JobState=\\S+ Partition=\\S* TimeLimit=\\S+ StartTime=\\S+ EndTime=\\S+ NodeList=\\S* NodeCnt=\\d+ ProcCnt=\\d+ WorkDir=");

    @Override
    public String name() {
        return "jobcomp/filetxt";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return head.stream()
                .limit(Header.MAX_LINES)
                .anyMatch(line -> START.matcher(line).lookingAt());
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        intake.findings()
                .note(
                        "this log has what jobs asked for, not what they got, and no suspensions, so its runs are marked as estimated; exact figures need: "
                                + Exports.RUNS);
        KeyedRecords.read(
                lines,
                line -> START.matcher(line).lookingAt(),
                (line, text) -> intake.run(line, "record", () -> toRun(text, intake)));
    }

    private static Run toRun(String text, Intake intake) {
        // Slurm's own fields stand before the name, between that and the working directory, and after it.
        MatchResult middle = KeyedRecords.only(MIDDLE.matcher(text).results().toList());
        int name = text.indexOf(NAME);
        int last = text.lastIndexOf(" ReservationName=");
        if (name < 0 || name > middle.start() || last < middle.end()) {
            throw new IllegalArgumentException("the record is cut off");
        }
        Pairs job = new Pairs(text.substring(0, name) + middle.group() + text.substring(last));
        job.require("SubmitTime", "Tres", "ExitCode");
        RunDraft run = new RunDraft();
        run.cluster = intake.cluster(job.text("Cluster"));
        KeyedRecords.readJob(job, run);
        boolean isTask = job.has("ArrayTaskId") && job.count("ArrayTaskId") < 0xFFFF_FFFEL;
        run.label = JobLabels.of(
                isTask ? job.count("ArrayJobId") : 0,
                job.text("ArrayTaskId"),
                job.count("HetJobId"),
                job.count("HetJobOffset"));
        run.name = text.substring(name + NAME.length(), middle.start());

        run.requested = job.value("Tres", Tres::parse);
        run.cpus = job.count("ProcCnt");
        run.readTimes(
                intake, job.text("SubmitTime"), job.text("EligibleTime"), job.text("StartTime"), job.text("EndTime"));
        Completion.endAtResize(run, job.text("JobState"));
        Run made = Completion.toRun(run, job.text("JobState"));
        if (made.state() == RunState.RESIZING) {
            intake.findings()
                    .note(
                            "this log does not tell when a resized job first started, so the time before its first resize is missing");
        }
        return made;
    }
}
