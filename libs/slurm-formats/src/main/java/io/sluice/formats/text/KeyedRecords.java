package io.sluice.formats.text;

import io.sluice.formats.FormatException;
import io.sluice.formats.RunDraft;
import io.sluice.formats.grammar.Counts;
import io.sluice.formats.grammar.Durations;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Records of {@link Pairs} that take one line or several. */
public final class KeyedRecords {
    /** Receives a record and the line on which it starts. */
    public interface Handler {
        void accept(long line, String text);
    }

    private KeyedRecords() {}

    /** A record goes on up to the next line that starts one. Lines before the first are passed over. */
    public static void read(Lines lines, Predicate<String> starts, Handler handler) throws IOException {
        for (Line first = lines.next(); first != null; first = lines.next()) {
            if (starts.test(first.text())) {
                StringBuilder text = new StringBuilder(first.text());
                for (Line next = lines.peek(); next != null && !starts.test(next.text()); next = lines.peek()) {
                    if (text.append('\n').append(next.text()).length() > Lines.MAX_BYTES) {
                        throw new FormatException("the record at line " + first.number() + " is over the limit of "
                                + Lines.MAX_BYTES + " bytes");
                    }
                    lines.next();
                }
                handler.accept(first.number(), text.toString());
            }
        }
    }

    /** The one place that has Slurm's own fields. Throws {@link IllegalArgumentException} if there is none, or a job's own text imitates it. */
    public static <T> T only(List<T> places) {
        if (places.size() != 1) {
            throw new IllegalArgumentException(
                    places.isEmpty()
                            ? "the record is cut off"
                            : "a job's own text looks like Slurm's fields, so it is unclear which are real");
        }
        return places.get(0);
    }

    /** Reads the fields that scontrol and the completion log name alike. */
    public static void readJob(Pairs job, RunDraft run) {
        run.jobId = job.value("JobId", Counts::whole);
        run.user = withoutId(job.text("UserId"));
        run.account = job.text("Account");
        run.partition = job.text("Partition");
        run.qos = job.text("QOS");
        run.nodes = job.text("NodeList");
        run.timeLimitSeconds = job.value("TimeLimit", limit -> Optional.ofNullable(Durations.limitSeconds(limit)))
                .orElse(null);
    }

    /** The name in {@code name(id)}. */
    public static String withoutId(String text) {
        return text.replaceFirst("\\(\\d+\\)$", "");
    }
}
