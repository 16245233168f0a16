package io.sluice.reports.compose;

import static io.sluice.reports.compose.Columns.CLUSTER;
import static io.sluice.reports.compose.Columns.CPU_HOURS;
import static io.sluice.reports.compose.Columns.GPU_HOURS;
import static io.sluice.reports.compose.Columns.GPU_TYPE;
import static io.sluice.reports.compose.Columns.PARTITION;
import static io.sluice.reports.compose.Columns.RUNS;
import static io.sluice.reports.compose.Columns.UNITS;
import static io.sluice.reports.compose.Sections.percent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.compose.Answers.Table;
import io.sluice.reports.document.Chart;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Document;
import io.sluice.reports.document.Measure;
import io.sluice.reports.document.Section;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How full the clusters were, how long runs waited, what they were like, and what was wasted. */
final class FacilityReport {
    private static final Column CPUS = new Column("cpus", "CPUs", Measure.COUNT);
    private static final Column GPUS = new Column("gpus", "GPUs", Measure.COUNT);
    private static final Column CPU_USE = percent("cpuUsePercent", "CPU use");
    private static final Column GPU_USE = percent("gpuUsePercent", "GPU use");
    private static final Column CPU_CAPACITY =
            new Column("cpuCapacityHours", "Capacity in CPU-hours", Measure.QUANTITY).unprinted();
    private static final Column GPU_CAPACITY =
            new Column("gpuCapacityHours", "Capacity in GPU-hours", Measure.QUANTITY).unprinted();
    private static final Column MEDIAN_WAIT = new Column("medianSeconds", "Median wait", Measure.SECONDS);
    private static final Column LONG_WAIT =
            new Column("ninetiethPercentileSeconds", "90th percentile", Measure.SECONDS);

    private final Answers answers;
    private final Capacity capacity;

    private FacilityReport(Answers answers, ZonedDateTime now) {
        this.answers = answers;
        this.capacity = new Capacity(answers, now);
    }

    static Document of(Api api, Subject subject, ZonedDateTime now) {
        return new Document(
                subject.fileName("facility"),
                "Facility report",
                subject.words(),
                "",
                Sections.unended(subject.period(), now),
                new FacilityReport(new Answers(api, subject), now).sections(now));
    }

    private List<Section> sections(ZonedDateTime now) {
        Table months =
                capacity.against(answers.of("usage", "by", "month")).and(answers.of("charges", "by", "month"), "month");
        List<Section> sections = new ArrayList<>();
        if (months.rows().isEmpty()) {
            sections.add(Section.words("summary", "Summary", List.of("No run is recorded in this period.")));
        } else {
            Table waits = answers.of("usage/waits", "by", "cluster,partition");
            Table efficiency = answers.of("usage/efficiency");
            sections.add(summary(months.total(), waits.total()));
            sections.add(months(months));
            sections.add(clusters());
            gpuTypes().ifPresent(sections::add);
            sections.add(waits(waits));
            sections.addAll(Sizes.of(answers.of("usage/sizes")));
            sections.add(Sections.efficiency(efficiency));
            sections.add(Sections.waste(answers, efficiency, months.total()));
            sections.add(energy(efficiency));
        }
        sections.add(StorageSections.ofFileSystems(answers));
        sections.add(Sections.notes(answers, months.total(), now));
        return sections;
    }

    private Section summary(ObjectNode total, ObjectNode waits) {
        long users = answers.of("usage", "by", "user").rows().size();
        return Section.single(
                "summary",
                "Summary",
                Section.Layout.FIGURES,
                Columns.join(
                        List.of(
                                RUNS,
                                CPU_HOURS,
                                GPU_HOURS,
                                new Column("users", "Users", Measure.COUNT),
                                CPU_USE,
                                GPU_USE,
                                MEDIAN_WAIT,
                                UNITS),
                        Columns.money("cost", "Cost", total)),
                total.deepCopy().put("users", users).set(MEDIAN_WAIT.key(), MEDIAN_WAIT.of(waits)));
    }

    private Section months(Table months) {
        List<String> unknown = capacity.unknown();
        boolean isKnown = unknown.isEmpty();
        return Sections.monthly(
                        "months",
                        "Use against capacity",
                        Columns.join(
                                List.of(
                                        RUNS,
                                        CPU_HOURS,
                                        CPU_CAPACITY,
                                        CPU_USE,
                                        GPU_HOURS,
                                        GPU_CAPACITY,
                                        GPU_USE,
                                        UNITS.unprinted()),
                                Columns.money("cost", "Cost", months.total())),
                        months,
                        answers.subject().period())
                .charting(Chart.Shape.COLUMNS, isKnown ? CPU_USE : CPU_HOURS, isKnown ? GPU_USE : GPU_HOURS)
                .noting("Use is what runs held, busy or not. " + Capacity.BASIS)
                .noting(
                        isKnown
                                ? List.of()
                                : List.of("The nodes of " + String.join(", ", unknown)
                                        + " are not known, so neither is any capacity that includes them."));
    }

    private Section clusters() {
        Table clusters = capacity.against(answers.of("usage", "by", "cluster"));
        return Section.table(
                        "clusters",
                        "By cluster",
                        List.of(
                                CLUSTER,
                                RUNS,
                                CPUS,
                                CPU_HOURS,
                                CPU_CAPACITY,
                                CPU_USE,
                                GPUS,
                                GPU_HOURS,
                                GPU_CAPACITY,
                                GPU_USE),
                        clusters.rows())
                .totalled(clusters.total());
    }

    private Optional<Section> gpuTypes() {
        List<ObjectNode> rows =
                capacity.against(answers.of("usage", "by", "cluster,gpuType")).largestFirst(GPU_HOURS).stream()
                        .filter(row -> row.hasNonNull("gpuType"))
                        .toList();
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(Section.table(
                                "gpuTypes",
                                "GPU types",
                                List.of(CLUSTER, GPU_TYPE, RUNS, GPUS, GPU_HOURS, GPU_CAPACITY, GPU_USE),
                                rows)
                        .charting(Chart.Shape.BARS, GPU_HOURS, GPU_USE)
                        .noting("The types that runs held. Capacity is unknown for one that no node has today."));
    }

    private static Section waits(Table waits) {
        return Section.table(
                        "waits",
                        "Waits",
                        List.of(
                                CLUSTER,
                                PARTITION,
                                RUNS,
                                MEDIAN_WAIT,
                                new Column("meanSeconds", "Mean", Measure.SECONDS),
                                LONG_WAIT,
                                new Column("longestSeconds", "Longest", Measure.SECONDS)),
                        waits.largestFirst(RUNS))
                .totalled(waits.total())
                .printing(Sections.PRINTED_ROWS)
                .charting(Chart.Shape.BARS, MEDIAN_WAIT, LONG_WAIT)
                .noting(
                        "Of the runs that started in the period, from when each could have started, or else from its submission.");
    }

    private static Section energy(Table efficiency) {
        return Section.table(
                        "energy",
                        "Energy",
                        List.of(
                                CLUSTER,
                                new Column("gpuEnergyKwh", "GPUs (kWh)", Measure.QUANTITY),
                                percent("gpuEnergyMeasuredPercent", "GPU time measured"),
                                new Column("cpuEnergyKwh", "CPUs (kWh)", Measure.QUANTITY),
                                percent("cpuEnergyMeasuredPercent", "CPU time measured"),
                                new Column("co2Kg", "CO₂ (kg)", Measure.QUANTITY)),
                        efficiency.rows().stream()
                                .map(Sections::withoutAbsentGpus)
                                .toList())
                .totalled(Sections.withoutAbsentGpus(efficiency.total()))
                .noting(
                        "What was measured for the runs that started in the period; it is not scaled up to the rest, and leaves out idle nodes. CO₂ is by the site's emission factor and PUE.");
    }
}
