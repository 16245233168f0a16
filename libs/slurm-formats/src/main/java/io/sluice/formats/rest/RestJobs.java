package io.sluice.formats.rest;

import static io.sluice.formats.rest.Fields.items;
import static io.sluice.formats.rest.Fields.number;
import static io.sluice.formats.rest.Fields.numberOrZero;
import static io.sluice.formats.rest.Fields.text;
import static io.sluice.formats.rest.Fields.time;
import static io.sluice.formats.rest.Fields.words;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.contracts.Tres;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.States;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the job records of slurmctld and slurmdbd into runs. Scripts and submit lines are never read. */
final class RestJobs {
    private RestJobs() {}

    static Run toRun(JsonNode job, String cluster, @Nullable Long seenAt) {
        RunDraft run = new RunDraft();
        run.cluster = cluster;
        run.seenAt = seenAt;
        run.jobId = numberOrZero(job.path("job_id"));
        run.name = text(job.path("name"));
        run.account = text(job.path("account"));
        run.partition = text(job.path("partition"));
        run.qos = text(job.path("qos"));
        run.nodes = text(job.path("nodes"));
        if (job.has("job_state")) {
            fromController(job, run);
        } else {
            fromAccounting(job, run);
        }
        return run.toRun();
    }

    private static void fromController(JsonNode job, RunDraft run) {
        run.source = Run.Source.CONTROLLER;
        run.user = text(job.path("user_name"));
        run.label = label(
                job.path("array_job_id"),
                job.path("array_task_id"),
                job.path("array_task_string"),
                job.path("het_job_id"),
                job.path("het_job_offset"));
        run.state =
                States.parse(words(job.path("job_state")).stream().findFirst().orElse(""));
        run.submit = numberOrZero(job.path("submit_time"));
        run.eligible = time(job.path("eligible_time"));
        run.start = time(job.path("start_time"));
        run.end = time(job.path("end_time"));
        run.timeLimitSeconds = seconds(job.path("time_limit"));
        run.requested = Tres.parse(text(job.path("tres_req_str")));
        run.allocated = Tres.parse(text(job.path("tres_alloc_str")));
        long start = numberOrZero(job.path("start_time"));
        long end = numberOrZero(job.path("end_time"));
        if (run.state == RunState.RUNNING && words(job.path("job_state")).contains("COMPLETING")) {
            // Before v0.0.40 the flag hides the state. The job is over, so it accrues no further.
            run.seenAt = Math.max(start, Math.min(end, requireNonNullElse(run.seenAt, end)));
        }
        // suspend_time is the last suspension or resumption, and pre_sus_time the time run until then.
        long since = Math.max(start, numberOrZero(job.path("suspend_time")));
        long until = run.state.hasEnded() ? end : requireNonNullElse(run.seenAt, since);
        run.elapsed = numberOrZero(job.path("pre_sus_time"))
                + (run.state == RunState.SUSPENDED ? 0 : Math.max(0, until - since));
        // slurmdbd opens a record at a resize, and knows it by that time.
        run.submit = Math.max(run.submit, numberOrZero(job.path("resize_time")));
    }

    private static void fromAccounting(JsonNode job, RunDraft run) {
        JsonNode times = job.path("time");
        JsonNode array = job.path("array");
        run.user = text(job.path("user"));
        run.label = label(
                array.path("job_id"),
                array.path("task_id"),
                array.path("task"),
                job.at("/het/job_id"),
                job.at("/het/job_offset"));
        run.state = States.ofRecord(words(job.at("/state/current")));
        run.submit = numberOrZero(times.path("submission"));
        run.eligible = time(times.path("eligible"));
        run.start = time(times.path("start"));
        run.end = time(times.path("end"));
        run.elapsed = number(times.path("elapsed"));
        run.timeLimitSeconds = seconds(times.path("limit"));
        run.requested = tres(job.at("/tres/requested"));
        run.allocated = tres(job.at("/tres/allocated"));
    }

    private static String label(JsonNode array, JsonNode task, JsonNode tasks, JsonNode het, JsonNode offset) {
        if (numberOrZero(array) > 0) {
            return numberOrZero(array) + "_" + (number(task) == null ? "[" + text(tasks) + "]" : number(task));
        }
        return numberOrZero(het) > 0 ? numberOrZero(het) + "+" + numberOrZero(offset) : "";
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
