package io.sluice.reports.compose;

import static io.sluice.reports.compose.Columns.CLUSTER;
import static io.sluice.reports.compose.Columns.CPU_HOURS;
import static io.sluice.reports.compose.Columns.GPU_HOURS;
import static io.sluice.reports.compose.Columns.RUNS;
import static io.sluice.reports.compose.Columns.UNITS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.compose.Answers.Table;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Measure;
import io.sluice.reports.document.Section;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What both reports tell in the same way. */
final class Sections {
    static final int PRINTED_ROWS = 25;

    private Sections() {}

    /** A row for each month of the period. One that the table lacks has no figures, as no run is recorded in it. */
    static Section monthly(String key, String title, List<Column> figures, Table table, Period period) {
        Map<String, ObjectNode> known = table.rows().stream()
                .collect(Collectors.toMap(row -> row.path("month").asText(), row -> row));
        List<ObjectNode> rows = period.months().stream()
                .map(YearMonth::toString)
                .map(month -> known.getOrDefault(month, Answers.row().put("month", month)))
                .toList();
        return Section.table(key, title, Columns.join(List.of(Columns.MONTH), figures), rows)
                .totalled(table.total())
                .noting(
                        known.size() < rows.size()
                                ? List.of("No run is recorded in the months without figures.")
                                : List.of());
    }

    /** Of the answer of usage/efficiency by cluster. */
    static Section efficiency(Table efficiency) {
        return Section.table(
                        "efficiency",
                        "Efficiency",
                        List.of(
                                CLUSTER,
                                percent("cpuPercent", "CPUs busy"),
                                percent("cpuMeasuredPercent", "CPUs measured"),
                                percent("memoryPercent", "Memory at peak"),
                                percent("memoryMeasuredPercent", "Memory measured"),
                                percent("gpuPercent", "GPUs busy"),
                                percent("gpuMeasuredPercent", "GPUs measured"),
                                percent("timeLimitPercent", "Time limit used")),
                        efficiency.rows().stream()
                                .map(Sections::withoutAbsentGpus)
                                .toList())
                .totalled(withoutAbsentGpus(efficiency.total()))
                .noting(
                        "Of the runs that started in the period, weighted by what they held and for how long. Each figure covers only the part of that time which was measured, as the column after it says. The time limit is that of completed runs.");
    }

    static Section waste(Answers answers, Table byCluster, JsonNode charged) {
        ObjectNode efficiency = byCluster.total();
        ObjectNode failed = Answers.row().put("waste", "Runs that failed, or ran out of time or memory");
        failed.set("runs", efficiency.path("failedRuns"));
        failed.set("cpuHours", efficiency.path("failedCpuHours"));
        failed.set("gpuHours", efficiency.path("failedGpuHours"));

        ObjectNode found = answers.of("violations", "limit", "1").total();
        ObjectNode unused = Answers.row().put("waste", "Held and not used, as the site's rules found");
        Map.of(
                        "cpuHours",
                        "wastedCpuHours",
                        "gpuHours",
                        "wastedGpuHours",
                        "serviceUnits",
                        "wastedUnits",
                        "cost",
                        "wastedCost")
                .forEach((key, theirs) -> unused.set(key, found.get(theirs)));

        Optional<Table> swept = answers.ofNodes("stranded");
        Set<String> known = new HashSet<>(answers.nodes().keySet());
        swept.ifPresent(table ->
                table.rows().forEach(row -> known.add(row.path("cluster").asText())));
        List<String> unknown = byCluster.rows().stream()
                .map(row -> row.path("cluster").asText())
                .filter(cluster -> !known.contains(cluster))
                .toList();
        ObjectNode stranded = swept.filter(table ->
                        unknown.isEmpty() || unknown.size() < byCluster.rows().size())
                .map(Table::total)
                .orElseGet(() -> Answers.row().putNull("gpuHours"))
                .put("waste", "Stranded GPUs");
        return Section.table(
                        "waste",
                        "Waste",
                        Columns.join(
                                List.of(Column.text("waste", "Kind"), RUNS, CPU_HOURS, GPU_HOURS, UNITS),
                                Columns.money("cost", "Worth", charged)),
                        List.of(failed, unused, stranded))
                .noting(
                        "These can overlap, so they have no total. A rule finds nothing in a run that was not measured, so its figures are a lower bound. "
                                + "A GPU is stranded while it is free but other runs hold the CPUs or memory that it needs."
                                + (charged.hasNonNull("currency")
                                        ? " Worth is at the usual price of a unit on the day of this report."
                                        : ""))
                .noting(
                        unknown.isEmpty()
                                ? List.of()
                                : List.of("Stranded GPUs leave out " + String.join(", ", unknown)
                                        + ", whose nodes are not known."));
    }

    /** With what is known to bear on the figures of this total of usage and charges. */
    static Section notes(Answers answers, JsonNode total, ZonedDateTime now) {
        List<String> notes = new ArrayList<>();
        notes.add(
                "A run is one attempt of a job. Its time counts on the days on which it ran, without suspensions, and the run itself on the day of its start. "
                        + "Days are those of the time zone " + now.getZone()
                        + ". An account includes those that lay below it on each day.");
        notes.add(
                total.hasNonNull("currency")
                        ? "Costs include storage where that is charged. They are before VAT, credits and refunds. This report is no invoice."
                        : "No price is set, so this report shows no money.");
        if (total.path("unpricedSeconds").asLong() > 0) {
            notes.add("Units and costs leave out runs that cannot be priced, of which "
                    + total.path("unpricedRuns").asLong() + " started in the period.");
        }
        if (total.hasNonNull("currency") && total.path("unitsWithoutPrice").asDouble() > 0) {
            notes.add("Costs leave out "
                    + total.path("unitsWithoutPrice").decimalValue().toPlainString()
                    + " service units, as no price was set on their days.");
        }
        if (total.path("estimatedRuns").asLong() > 0) {
            notes.add("Requested amounts stand in for the allocation in "
                    + total.path("estimatedRuns").asLong() + " of the runs.");
        }
        notes.addAll(answers.notes());
        notes.add("Made on " + now.toLocalDate() + ".");
        return Section.words("notes", "About these figures", notes);
    }

    static List<String> unended(Period period, ZonedDateTime now) {
        return period.to().isAfter(now.toLocalDate())
                ? List.of("The period has not ended. These are the figures up to " + now.toLocalDate() + ".")
                : List.of();
    }

    static Column percent(String key, String label) {
        return new Column(key, label, Measure.PERCENT);
    }

    /** Where no GPU was held, their figures are not unknown: they do not apply. */
    static ObjectNode withoutAbsentGpus(ObjectNode efficiency) {
        return efficiency.path("gpuSeconds").asLong() > 0
                ? efficiency
                : efficiency
                        .deepCopy()
                        .remove(List.of(
                                "gpuPercent", "gpuMeasuredPercent", "gpuEnergyKwh", "gpuEnergyMeasuredPercent"));
    }
}
