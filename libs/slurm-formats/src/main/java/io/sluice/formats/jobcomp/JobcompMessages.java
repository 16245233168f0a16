package io.sluice.formats.jobcomp;

import static io.sluice.formats.rest.Fields.number;
import static io.sluice.formats.rest.Fields.numberOrZero;
import static io.sluice.formats.rest.Fields.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.Intake;
import io.sluice.formats.RunDraft;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.formats.grammar.Times;
import io.sluice.formats.rest.Json;
import io.sluice.formats.text.Header;
import io.sluice.formats.text.Line;
import io.sluice.formats.text.Lines;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JSON that jobcomp/kafka sends when a job starts or ends: a message a line, or a list of them. */
public final class JobcompMessages implements TextFormat {
    private static final Pattern ID = Pattern.compile("^\\s*(\\[?\\s*\\{.*)?\"jobid\"\\s*:");

    @Override
    public String name() {
        return "jobcomp/kafka";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return head.stream()
                .limit(Header.MAX_LINES)
                .anyMatch(line -> ID.matcher(line).find());
    }

    @Override
    public void read(Lines lines, Intake intake) throws IOException {
        StringBuilder begun = new StringBuilder();
        long first = 0;
        for (Line line = lines.next(); line != null; line = lines.next()) {
            String text = line.text().strip();
            if (begun.isEmpty() && text.startsWith("[") && !text.endsWith("]")) {
                text = text.substring(1).strip();
            }
            if (begun.isEmpty() && text.replaceAll("[\\[\\],]", "").isEmpty()) {
                continue;
            }
            // A message that is printed over several lines has its braces on lines of their own.
            if (begun.isEmpty()) {
                first = line.number();
            }
            begun.append(text);
            boolean goesOn = begun.length() == text.length() ? text.equals("{") : !text.startsWith("}");
            if (!goesOn || lines.peek() == null || begun.length() > Lines.MAX_BYTES) {
                read(first, begun.toString(), intake);
                begun.setLength(0);
            }
        }
    }

    /** Without the job's script. Throws {@link IllegalArgumentException} if the text is no JSON object, and quotes none of it. */
    public static ObjectNode parse(String message) {
        if (tree(message) instanceof ObjectNode fields) {
            fields.remove("script");
            return fields;
        }
        throw new IllegalArgumentException("it is no JSON object");
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public static Run toRun(JsonNode message, String cluster) {
        RunDraft run = new RunDraft();
        Long id = number(message.path("jobid"));
        Long submit = time(message, "@submit");
        if (id == null || submit == null) {
            throw new IllegalArgumentException("it lacks jobid or @submit");
        }
        run.cluster = cluster;
        run.jobId = id;
        run.submit = submit;
        Long task = number(message.path("array_task_id"));
        run.label = JobLabels.of(
                task == null ? 0 : numberOrZero(message.path("array_job_id")),
                String.valueOf(task),
                numberOrZero(message.path("het_job_id")),
                numberOrZero(message.path("het_job_offset")));
        run.name = text(message.path("job_name"));
        run.user = text(message.path("username"));
        run.account = text(message.path("account"));
        run.partition = text(message.path("partition"));
        run.qos = text(message.path("qos"));
        run.nodes = text(message.path("nodes"));
        run.timeLimitSeconds = number(message.path("time_limit"));
        run.requested = Intake.value("tres_req", text(message.path("tres_req")), Tres::parse);
        run.allocated = Intake.value("tres_alloc", text(message.path("tres_alloc")), Tres::parse);
        run.cpus = numberOrZero(message.path("total_cpus"));
        run.eligible = time(message, "@eligible");
        run.start = time(message, "@start");
        run.end = time(message, "@end");
        String state = text(message.path("state"));
        Completion.endAtResize(run, state);
        readResize(message, state, run);
        return Completion.toRun(run, state);
    }

    /** After a resize @start is the time of that, while elapsed and @queue_wait still count from the job's first start. */
    private static void readResize(JsonNode message, String state, RunDraft run) {
        Long waited = number(message.path("@queue_wait"));
        Long elapsed = number(message.path("elapsed"));
        if (run.start == null || run.end == null) {
            return;
        }
        if (state.equals(RunState.RESIZING.name())) {
            if (run.eligible != null && waited != null) {
                run.start = Math.min(run.end, run.eligible + waited);
            }
        } else if (elapsed != null
                && elapsed > run.end - run.start
                && run.end - elapsed >= run.submit
                && !run.nodes.isEmpty()) {
            run.submit = run.start;
        }
    }

    private static void read(long line, String json, Intake intake) {
        intake.read(line, "message", () -> tree(json)).ifPresent(tree -> {
            for (JsonNode message : tree.isArray() ? tree : List.of(tree)) {
                intake.run(
                        line,
                        "job " + message.path("jobid").asText("without an id"),
                        () -> toRun(message, intake.cluster(text(message.path("cluster")))));
            }
        });
    }

    private static JsonNode tree(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            // The exception quotes the message, which holds the script.
            throw new IllegalArgumentException("the JSON is cut off or damaged");
        }
    }

    private static @Nullable Long time(JsonNode message, String field) {
        return Intake.value(
                        field,
                        text(message.path(field)),
                        time -> Optional.ofNullable(Times.epochSeconds(time, ZoneOffset.UTC, 0)))
                .orElse(null);
    }
}
