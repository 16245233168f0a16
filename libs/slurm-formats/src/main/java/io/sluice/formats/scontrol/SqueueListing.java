package io.sluice.formats.scontrol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.Tres;
import io.sluice.formats.ControllerJob;
import io.sluice.formats.FormatException;
import io.sluice.formats.GpuRequest;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.grammar.Durations;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The controller's jobs, from squeue. A job's name can hold line ends and anything that looks like a field, so the
 * fields are read from squeue, with a delimiter that no user can know, and not from scontrol. Only that tells when a job was resized and which
 * devices it holds.
 */
public final class SqueueListing {
    private static final List<String> FIELDS = List.of(
            "JobID",
            "JobArrayID",
            "HetJobID",
            "HetJobOffset",
            "UserName",
            "Account",
            "Partition",
            "QOS",
            "State",
            "Reason",
            "PriorityLong",
            "Nice",
            "AccrueTime",
            "SubmitTime",
            "EligibleTime",
            "StartTime",
            "EndTime",
            "ResizeTime",
            "TimeUsed",
            "TimeLimit",
            "NodeList",
            "tres-alloc",
            "tres-per-job",
            "tres-per-node",
            "tres-per-socket",
            "tres-per-task",
            "NumTasks",
            "OverSubscribe",
            "Name");

    private static final Pattern RECORD = Pattern.compile("(?md)^" + ScontrolJob.START);

    private final Intake intake;
    private final Map<Long, ControllerJob> jobs = new LinkedHashMap<>();
    private final Set<Long> resized = new HashSet<>();

    /** The value for squeue's -O. */
    public static String format(String delimiter) {
        return FIELDS.stream().map(field -> field + ":" + delimiter).collect(Collectors.joining(","));
    }

    /** Reads what squeue printed with {@link #format} and no header. */
    public SqueueListing(InputStream in, String delimiter, Intake intake) throws IOException {
        this.intake = intake;
        String[] cells = new String(in.readAllBytes(), UTF_8).split(Pattern.quote(delimiter), -1);
        if (cells.length % FIELDS.size() != 1) {
            throw new FormatException("squeue printed other fields than it was asked for");
        }
        for (int first = 0; first + FIELDS.size() < cells.length; first += FIELDS.size()) {
            int offset = first;
            // A line end precedes each id, and with -M a title the first.
            cells[first] = cells[first].substring(cells[first].lastIndexOf('\n') + 1);
            intake.read(0, "job " + cells[first], () -> read(field -> cells[offset + FIELDS.indexOf(field)]))
                    .ifPresent(job -> jobs.put(job.run.jobId, job));
        }
    }

    public boolean hasResizedJobs() {
        return !resized.isEmpty();
    }

    /** Reads {@code scontrol -d show jobs}. An id that it has twice was put there by some job's text, and is passed over. */
    public void addDetails(InputStream in) throws IOException {
        Map<Long, List<String>> records = new HashMap<>();
        String text = new String(in.readAllBytes(), UTF_8);
        Matcher start = RECORD.matcher(text);
        for (boolean found = start.find(); found; ) {
            long id = Long.parseLong(start.group(1));
            String head = start.group();
            // squeue has told the name, so nothing within that is taken for a field or a record.
            String name = jobs.containsKey(id) ? jobs.get(id).run.name : "";
            int from = start.end() + (text.startsWith(name, start.end()) ? name.length() : 0);
            found = start.find(from);
            records.computeIfAbsent(id, same -> new ArrayList<>())
                    .add(head + text.substring(from, found ? start.start() : text.length()));
        }
        jobs.forEach((id, job) -> {
            List<String> own = records.getOrDefault(id, List.of());
            if (own.size() == 1 && !job.run.nodes.isEmpty()) {
                intake.read(0, "the details of job " + id, () -> ScontrolJob.read(own.get(0), job.run.cluster, intake))
                        .filter(detail -> detail.run.submit == job.run.submit && detail.run.nodes.equals(job.run.nodes))
                        .ifPresent(detail -> {
                            job.held = detail.held;
                            if (resized.contains(id)) {
                                job.resizedAt = detail.resizedAt;
                                job.suspendedAt = detail.suspendedAt;
                            }
                        });
            }
        });
    }

    /** A resized job whose run is not known is left for slurmdbd to tell of. */
    public void passOn() {
        jobs.forEach((id, job) -> {
            if (!resized.contains(id) || job.resizedAt != null) {
                intake.run(0, "job " + id, () -> job.toRun(intake));
            }
        });
    }

    private ControllerJob read(UnaryOperator<String> field) {
        ControllerJob job = new ControllerJob();
        RunDraft run = job.run;
        UnaryOperator<String> text =
                name -> field.apply(name).equals("N/A") || field.apply(name).equals("(null)") ? "" : field.apply(name);
        run.cluster = intake.cluster("");
        run.seenAt = intake.seenAt();
        run.jobId = Counts.whole(text.apply("JobID"));
        run.label = text.apply("HetJobID").isEmpty()
                ? text.apply("JobArrayID")
                : text.apply("HetJobID") + "+" + text.apply("HetJobOffset");
        run.name = field.apply("Name");
        run.user = text.apply("UserName");
        run.account = text.apply("Account");
        run.partition = text.apply("Partition");
        run.qos = text.apply("QOS");
        run.nodes = text.apply("NodeList");
        run.timeLimitSeconds = Durations.limitSeconds(text.apply("TimeLimit"));
        // This is the request until the job starts.
        Tres tres = Tres.parse(text.apply("tres-alloc"));
        job.states = List.of(text.apply("State"));
        boolean holds = !run.nodes.isEmpty() || job.states.contains("COMPLETING");
        run.requested = holds ? Tres.NONE : tres;
        run.allocated = holds ? tres : Tres.NONE;
        run.readTimes(
                intake,
                text.apply("SubmitTime"),
                text.apply("EligibleTime"),
                text.apply("StartTime"),
                text.apply("EndTime"));
        job.runSeconds = Durations.runSeconds(text.apply("TimeUsed"));
        run.tasks = Counts.whole(text.apply("NumTasks"));
        job.exclusive = text.apply("OverSubscribe").equals("NO");
        if (job.exclusive) {
            job.gpuRequest = new GpuRequest(
                    text.apply("tres-per-job"),
                    text.apply("tres-per-node"),
                    text.apply("tres-per-socket"),
                    text.apply("tres-per-task"),
                    run.tasks);
        }
        job.reason = text.apply("Reason");
        job.priority = Counts.whole(text.apply("PriorityLong"));
        job.nice = Counts.signed(text.apply("Nice"));
        job.accruesFrom = intake.time(text.apply("AccrueTime"), run.submit);
        // squeue prints this time as a duration, which makes it INVALID.
        if (holds && !text.apply("ResizeTime").isEmpty()) {
            resized.add(run.jobId);
        }
        return job;
    }
}
