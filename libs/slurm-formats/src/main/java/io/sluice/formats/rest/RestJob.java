package io.sluice.formats.rest;

import static io.sluice.formats.rest.Fields.items;
import static io.sluice.formats.rest.Fields.number;
import static io.sluice.formats.rest.Fields.numberOrZero;
import static io.sluice.formats.rest.Fields.text;
import static io.sluice.formats.rest.Fields.time;
import static io.sluice.formats.rest.Fields.words;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.formats.ControllerJob;
import io.sluice.formats.GpuRequest;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.Gres;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.formats.grammar.States;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record of one job, from slurmctld or slurmdbd. Its steps are summed as they are read, and its script is never kept. */
final class RestJob {
    private static final Set<String> LARGE_AND_UNUSED = Set.of("script", "submit_line", "job_resources", "environment");

    final int line;

    private final ObjectNode job = Json.MAPPER.createObjectNode();
    private long stepsCpuMicros;
    private long peakMemoryKib;
    private long stepsMemoryKib;
    private long steps;

    /** Reads the object at whose start the parser stands. */
    RestJob(JsonParser parser) throws IOException {
        this.line = parser.currentTokenLocation().getLineNr();
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return;
        }
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("steps")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    addStep(parser.readValueAsTree());
                }
            } else if (LARGE_AND_UNUSED.contains(name)) {
                parser.skipChildren();
            } else {
                job.set(name, parser.readValueAsTree());
            }
        }
    }

    String title() {
        return "job " + job.path("job_id").asText("without an id");
    }

    long steps() {
        return steps;
    }

    boolean isFromController() {
        return job.has("job_state");
    }

    /** The latest moment that the controller's record speaks of as past. */
    long lastEvent() {
        String last = words(job.path("job_state")).stream().findFirst().orElse("");
        Stream<String> reached = switch (last) {
            case "PENDING" -> Stream.empty();
            case "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT" -> Stream.of("end_time");
            default -> Stream.of("start_time");
        };
        return Stream.concat(reached, Stream.of("submit_time", "last_sched_evaluation", "suspend_time"))
                .mapToLong(name -> numberOrZero(job.path(name)))
                .max()
                .orElse(0);
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    ControllerJob fromController(Intake intake) {
        ControllerJob held = new ControllerJob();
        RunDraft run = held.run;
        readShared(run, intake);
        run.user = text(job.path("user_name"));
        run.label = label(
                job.path("array_job_id"),
                job.path("array_task_id"),
                job.path("array_task_string"),
                job.path("het_job_id"),
                job.path("het_job_offset"));
        run.submit = numberOrZero(job.path("submit_time"));
        run.eligible = time(job.path("eligible_time"));
        run.start = time(job.path("start_time"));
        run.end = time(job.path("end_time"));
        run.timeLimitSeconds = seconds(job.path("time_limit"));
        run.requested = Tres.parse(text(job.path("tres_req_str")));
        run.allocated = Tres.parse(text(job.path("tres_alloc_str")));
        held.states = words(job.path("job_state"));
        String description = text(job.path("state_description"));
        held.reason = description.isEmpty() ? text(job.path("state_reason")) : description;
        held.priority = number(job.path("priority"));
        held.nice = job.path("nice").asLong();
        held.accruesFrom = time(job.path("accrue_time"));
        held.resizedAt = time(job.path("resize_time"));
        held.suspendedAt = time(job.path("suspend_time"));
        held.secondsBeforeThat = numberOrZero(job.path("pre_sus_time"));
        held.held = items(job.path("gres_detail"))
                .flatMap(node -> Gres.parse(text(node)).stream())
                .toList();
        run.tasks = numberOrZero(job.path("tasks"));
        held.gpuRequest = new GpuRequest(
                text(job.path("tres_per_job")),
                text(job.path("tres_per_node")),
                text(job.path("tres_per_socket")),
                text(job.path("tres_per_task")),
                run.tasks);
        return held;
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    Run fromAccounting(Intake intake, boolean startIsEligible) {
        RunDraft draft = new RunDraft();
        readShared(draft, intake);
        JsonNode times = job.path("time");
        JsonNode array = job.path("array");
        draft.user = text(job.path("user"));
        draft.label = label(
                array.path("job_id"),
                array.path("task_id"),
                array.path("task"),
                job.at("/het/job_id"),
                job.at("/het/job_offset"));
        draft.state = States.ofRecord(words(job.at("/state/current")));
        draft.submit = numberOrZero(times.path("submission"));
        draft.eligible = time(times.path("eligible"));
        draft.start = time(times.path("start"));
        draft.end = time(times.path("end"));
        draft.elapsed = number(times.path("elapsed"));
        draft.timeLimitSeconds = seconds(times.path("limit"));
        draft.requested = tres(job.at("/tres/requested"));
        draft.allocated = tres(job.at("/tres/allocated"));
        Long until = draft.end != null ? draft.end : intake.seenAt();
        if (startIsEligible && until != null && draft.elapsed != null) {
            draft.start = until - draft.elapsed - numberOrZero(times.path("suspended"));
        }
        Run run = draft.toRun();
        return run.with(run.extras()
                .measured((steps > 0 ? stepsCpuMicros : cpuMicros(job)) / 1000, peakMemoryKib, stepsMemoryKib));
    }

    private void readShared(RunDraft run, Intake intake) {
        if (number(job.path("job_id")) == null) {
            throw new IllegalArgumentException("it is no record of a job");
        }
        run.cluster = intake.cluster(text(job.path("cluster")));
        run.seenAt = intake.seenAt();
        run.jobId = numberOrZero(job.path("job_id"));
        run.name = text(job.path("name"));
        run.account = text(job.path("account"));
        run.partition = text(job.path("partition"));
        run.qos = text(job.path("qos"));
        run.nodes = text(job.path("nodes"));
    }

    private void addStep(JsonNode step) {
        steps++;
        stepsCpuMicros += cpuMicros(step);
        // What sacct calls TRESUsageInTot.
        items(step.at("/tres/requested/total"))
                .filter(used -> text(used.path("type")).equals(Tres.MEMORY))
                .mapToLong(used -> numberOrZero(used.path("count")) / 1024)
                .forEach(kib -> {
                    peakMemoryKib = Math.max(peakMemoryKib, kib);
                    stepsMemoryKib += kib;
                });
    }

    private static long cpuMicros(JsonNode record) {
        return 1_000_000 * numberOrZero(record.at("/time/total/seconds"))
                + numberOrZero(record.at("/time/total/microseconds"));
    }

    private static String label(JsonNode array, JsonNode task, JsonNode tasks, JsonNode het, JsonNode offset) {
        Long index = number(task);
        // A last task that waits is listed as a range.
        return index == null && numberOrZero(array) > 0
                ? numberOrZero(array) + "_[" + text(tasks) + "]"
                : JobLabels.of(numberOrZero(array), String.valueOf(index), numberOrZero(het), numberOrZero(offset));
    }

    private static @Nullable Long seconds(JsonNode minutes) {
        long limit = numberOrZero(minutes);
        return limit == 0 ? null : limit * 60;
    }

    private static Tres tres(JsonNode list) {
        Map<String, Long> counts = new HashMap<>();
        items(list).forEach(item -> {
            String name = text(item.path("name"));
            counts.put(text(item.path("type")) + (name.isEmpty() ? "" : "/" + name), numberOrZero(item.path("count")));
        });
        return Tres.of(counts);
    }
}
