package io.sluice.reports.compose;

import static io.sluice.reports.compose.Columns.ACCOUNT;
import static io.sluice.reports.compose.Columns.CLUSTER;
import static io.sluice.reports.compose.Columns.CPU_HOURS;
import static io.sluice.reports.compose.Columns.GPU_HOURS;
import static io.sluice.reports.compose.Columns.GPU_TYPE;
import static io.sluice.reports.compose.Columns.PARTITION;
import static io.sluice.reports.compose.Columns.RUNS;
import static io.sluice.reports.compose.Columns.UNITS;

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

/** What a professor's or project's accounts used and cost. A login that sees more charges than runs gets the charges alone. */
final class UsageReport {
    private final Answers answers;
    private final boolean withRuns;
    private final Table months;
    private final List<Column> figures;

    private UsageReport(Answers answers, boolean withRuns) {
        this.answers = answers;
        this.withRuns = withRuns;
        this.months = by("month");
        this.figures = Columns.join(
                withRuns ? List.of(RUNS, CPU_HOURS, GPU_HOURS, UNITS) : List.of(RUNS, UNITS),
                Columns.money("cost", "Cost", months.total()));
    }

    static Document of(Api api, Subject subject, Sight runs, Sight charges, ZonedDateTime now) {
        List<String> warnings = new ArrayList<>(charges.warnings());
        if (runs != charges) {
            warnings.add(
                    "Hours, efficiency and waste are left out, as the login which asked for this report sees the charges but not all the runs.");
        }
        warnings.addAll(Sections.unended(subject.period(), now));
        return new Document(
                subject.fileName("usage"),
                "Usage report",
                charges.subtitle(subject),
                "",
                warnings,
                new UsageReport(new Answers(api, subject), runs == charges).sections(now));
    }

    private List<Section> sections(ZonedDateTime now) {
        List<Section> sections = new ArrayList<>();
        if (months.rows().isEmpty()) {
            sections.add(Section.words("summary", "Summary", List.of("No run is recorded in this period.")));
        } else {
            Table users = by("user");
            long people =
                    users.rows().stream().filter(row -> row.hasNonNull("user")).count();
            sections.add(Section.single(
                    "summary",
                    "Summary",
                    Section.Layout.FIGURES,
                    Columns.join(figures, List.of(new Column("users", "Users", Measure.COUNT))),
                    months.total().deepCopy().put("users", people)));
            sections.add(Sections.monthly(
                            "months",
                            "By month",
                            figures,
                            months,
                            answers.subject().period())
                    .charting(Chart.Shape.COLUMNS, drawn()));
            accounts().ifPresent(sections::add);
            sections.add(ranked("users", "By user", List.of(Column.text("user", "User")), users)
                    .charting(Chart.Shape.BARS, drawn()));
            sections.add(ranked(
                    "partitions", "By cluster and partition", List.of(CLUSTER, PARTITION), by("cluster", "partition")));
            gpuTypes().ifPresent(sections::add);
            if (withRuns) {
                sections.add(
                        Section.table(
                                        "largest",
                                        "Largest runs",
                                        List.of(
                                                Column.text("job", "Job"),
                                                CLUSTER,
                                                Column.text("name", "Name"),
                                                Column.text("user", "User"),
                                                Column.text("day", "Started"),
                                                CPU_HOURS,
                                                GPU_HOURS),
                                        answers.of("usage/largest").rows())
                                .noting(
                                        "The ten with the most GPU time and the ten with the most CPU time, of those that started in the period."));
                Table efficiency = answers.of("usage/efficiency");
                sections.add(Sections.efficiency(efficiency));
                sections.add(Sections.waste(answers, efficiency, months.total()));
            }
        }
        sections.add(StorageSections.ofOwners(answers));
        sections.add(Sections.notes(answers, months.total(), now));
        return sections;
    }

    private Table by(String... dimensions) {
        String by = String.join(",", dimensions);
        Table charges = answers.of("charges", "by", by);
        return withRuns ? answers.of("usage", "by", by).and(charges, dimensions) : charges;
    }

    private Optional<Section> accounts() {
        Table all = by("account");
        List<ObjectNode> below = all.rows().stream()
                .filter(row ->
                        !row.path("account").asText().equals(answers.subject().account()))
                .toList();
        return below.isEmpty()
                ? Optional.empty()
                : Optional.of(ranked(
                                "accounts",
                                "By account",
                                List.of(ACCOUNT, Column.text("parent", "Part of")),
                                new Table(below, all.total()))
                        .noting("Each row, and the total, includes the accounts below it."));
    }

    private Optional<Section> gpuTypes() {
        List<ObjectNode> rows = by("gpuType").largestFirst(GPU_HOURS, UNITS).stream()
                .filter(row -> row.hasNonNull("gpuType"))
                .toList();
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(Section.table("gpuTypes", "By GPU type", Columns.join(List.of(GPU_TYPE), figures), rows)
                        .noting("Only runs with GPUs, with all that they were charged for."));
    }

    private Section ranked(String key, String title, List<Column> names, Table table) {
        return Section.table(key, title, Columns.join(names, figures), table.largestFirst(UNITS, CPU_HOURS))
                .totalled(table.total())
                .printing(Sections.PRINTED_ROWS);
    }

    private Column[] drawn() {
        return withRuns ? new Column[] {CPU_HOURS, GPU_HOURS} : new Column[] {figures.getLast()};
    }
}
