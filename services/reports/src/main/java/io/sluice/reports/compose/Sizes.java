package io.sluice.reports.compose;

import static io.sluice.reports.compose.Columns.CPU_HOURS;
import static io.sluice.reports.compose.Columns.GPU_HOURS;
import static io.sluice.reports.compose.Columns.RUNS;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.reports.document.Chart;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Section;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The sections on how large and long runs were. */
final class Sizes {
    private Sizes() {}

    static List<Section> of(Answers.Table sizes) {
        return Stream.of(
                        section(sizes, "cpus", "Job sizes in CPUs", "CPUs", Sizes::counts)
                                .charting(Chart.Shape.COLUMNS, RUNS, CPU_HOURS),
                        section(sizes, "gpus", "Job sizes in GPUs", "GPUs", Sizes::counts)
                                .charting(Chart.Shape.COLUMNS, RUNS, GPU_HOURS),
                        section(sizes, "seconds", "Job lengths", "Length", Sizes::lengths)
                                .charting(Chart.Shape.BARS, RUNS, CPU_HOURS))
                .filter(section -> !section.rows().isEmpty())
                .map(section -> section.noting("Of the runs that started in the period, each with all its time."))
                .toList();
    }

    private static Section section(
            Answers.Table sizes, String of, String title, String label, Function<JsonNode, String> words) {
        return Section.table(
                of + "Sizes",
                title,
                List.of(Column.text("size", label), RUNS, CPU_HOURS, GPU_HOURS),
                sizes.rows().stream()
                        .filter(row -> row.path("of").asText().equals(of))
                        .map(row -> row.deepCopy().put("size", words.apply(row)))
                        .toList());
    }

    private static String counts(JsonNode row) {
        long from = row.path("from").asLong();
        long last = row.path("below").asLong() - 1;
        if (!row.hasNonNull("below")) {
            return from + "+";
        }
        return from == last ? Long.toString(from) : from + "–" + last;
    }

    private static String lengths(JsonNode row) {
        long from = row.path("from").asLong();
        if (!row.hasNonNull("below")) {
            return length(from) + " or more";
        }
        return (from == 0 ? "under " : length(from) + " to ")
                + length(row.path("below").asLong());
    }

    private static String length(long seconds) {
        return seconds < 3600 ? seconds / 60 + " min" : seconds / 3600 + " h";
    }
}
