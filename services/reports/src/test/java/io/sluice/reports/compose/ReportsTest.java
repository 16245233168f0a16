package io.sluice.reports.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.kit.api.Problem;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.junit.jupiter.api.Test;

class ReportsTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-01-04T10:00+01:00[Europe/Luxembourg]");
    private static final Subject QUARTER =
            new Subject("physics", "", "", Cadence.QUARTER.around(LocalDate.of(2025, 3, 1)));

    /** March has 743 hours there. The one run held 5 of 10 CPUs and 1 of 4 GPUs for all of them. */
    private static final String USAGE = "'runs': 1, 'cpuSeconds': 13374000, 'gpuSeconds': 2674800";

    private static final String GROUP =
            "'month': '2025-03', 'cluster': 'iris', 'account': 'optics', 'parent': 'physics', 'user': '=1+1', 'partition': 'gpu', 'gpuType': 'v100'";
    private static final String NODE = "'cluster': 'iris', 'cpus': 10, 'gpus': 4, 'gpuTypes': {'v100': 4}";

    private final Map<String, String> figures = new HashMap<>(Map.of(
            "usage",
            USAGE,
            "charges",
            "'runs': 1, 'serviceUnits': 1000, 'cost': 30.00, 'currency': 'EUR'",
            "usage/efficiency",
            USAGE
                    + ", 'cpuPercent': 62.5, 'cpuMeasuredPercent': 100.0, 'gpuPercent': null, 'gpuMeasuredPercent': 0.0, 'gpuEnergyKwh': null, 'failedRuns': 0",
            "usage/largest",
            USAGE + ", 'job': '7_1', 'name': '=1+1', 'day': '2025-03-01'",
            "usage/waits",
            "'runs': 1, 'medianSeconds': 600",
            "usage/sizes",
            USAGE + ", 'of': 'cpus', 'from': 5, 'below': 17",
            "violations",
            "'wastedCpuHours': 12.5, 'wastedGpuHours': null",
            "stranded",
            "'gpuSeconds': 7200, 'serviceUnits': null, 'cost': null",
            "nodes",
            NODE));

    @Test
    void aUsageReportJoinsHoursAndMoneyAndKeepsUnknownApartFromZero() throws IOException {
        ReadBack read = new ReadBack(UsageReport.of(this::answer, QUARTER, Sight.WHOLE, Sight.WHOLE, NOW));

        assertThat(read.text())
                .contains(
                        "physics, January 2025 to March 2025",
                        "2025-02 – – – – –",
                        "2025-03 1 3,715.0 743.0 1,000.0 30.00",
                        "optics physics 1",
                        "62.5 % 100.0 %",
                        "unknown 0.0 %",
                        "Unknown: no listing of storage");
        assertThat(read.csv("months", "cost")).containsExactly("", "", "30.00");
        assertThat(read.csv("largest", "name")).containsExactly("'=1+1");
        assertThat(read.cells("Largest runs"))
                .filteredOn(cell -> cell.getText().equals("=1+1"))
                .singleElement()
                .returns(CellType.STRING, Cell::getType)
                .returns(null, Cell::getFormula);
        assertThat(read.csv("users", "user")).containsExactly("'=1+1");
        assertThat(read.json().at("/sections/efficiency/total/gpuPercent").isNull())
                .isTrue();
        assertThat(read.cells("Efficiency")).map(Cell::getText).contains("unknown");
    }

    @Test
    void financeGetsTheChargesAloneAndAUserIsToldThatItIsAPart() throws IOException {
        assertThat(new ReadBack(UsageReport.of(this::answer, QUARTER, Sight.PART, Sight.PART, NOW)).text())
                .contains("(partial)", "This is not the whole");

        figures.keySet().retainAll(Set.of("charges"));
        assertThat(new ReadBack(UsageReport.of(this::answer, QUARTER, Sight.PART, Sight.WHOLE, NOW)).text())
                .contains("2025-03 1 1,000.0 30.00", "are left out")
                .doesNotContain("CPU-hours", "(partial)");
    }

    @Test
    void withoutAPriceThereIsNoMoney() throws IOException {
        figures.put("charges", "'runs': 1, 'serviceUnits': 1000, 'cost': null, 'currency': null");

        assertThat(new ReadBack(UsageReport.of(this::answer, QUARTER, Sight.WHOLE, Sight.WHOLE, NOW)).text())
                .contains("No price is set")
                .doesNotContain("Cost", "Worth");
    }

    @Test
    void capacityCountsOnlyTheMonthsWithRunsAndTheirTrueHours() throws IOException {
        ReadBack read = new ReadBack(FacilityReport.of(this::answer, QUARTER, NOW));

        assertThat(read.csv("clusters", "cpuCapacityHours")).containsExactly("7430.0000");
        assertThat(read.csv("gpuTypes", "gpuUsePercent")).containsExactly("25.000");
        assertThat(read.text())
                .contains(
                        "Total 1 3,715.0 50.0 % 743.0 25.0 % 30.00",
                        "as they are known today", "10 min", "5–16", "Stranded GPUs – – 2.0 unknown unknown");
    }

    @Test
    void withoutNodesCapacityAndStrandingAreUnknown() throws IOException {
        figures.remove("nodes");
        figures.put("stranded", "'cluster': 'aion', 'gpuSeconds': 0");

        assertThat(new ReadBack(FacilityReport.of(this::answer, QUARTER, NOW)).text())
                .contains(
                        "Total 1 3,715.0 unknown 743.0 unknown",
                        "The nodes of iris are not known",
                        "Stranded GPUs – – unknown");
    }

    @Test
    void aPeriodHasDefaultsAndBounds() {
        LocalDate today = NOW.toLocalDate();

        assertThat(Stream.of(
                        Period.asked(null, null, Cadence.YEAR, today),
                        Period.asked(null, null, Cadence.MONTH, today),
                        Period.asked(null, "2026-07", Cadence.YEAR, today),
                        Period.asked("2027", null, Cadence.YEAR, today)))
                .map(Period::words)
                .containsExactly("2026", "December 2026", "July 2025 to June 2026", "1 January 2027 to 4 January 2027");
        assertThatThrownBy(() -> Period.asked("2026", "2026", Cadence.YEAR, today))
                .hasMessageContaining("later than 'from'");
        assertThatThrownBy(() -> Period.asked("1900", null, Cadence.YEAR, today))
                .hasMessageContaining("at most 30 years");
        assertThatThrownBy(() -> Period.asked("2028", null, Cadence.YEAR, today))
                .hasMessageContaining("future");
    }

    /** One row, with the fields that it is grouped by. */
    private JsonNode answer(String resource, Map<String, String> parameters) {
        if (resource.equals("storage/period")) {
            return ReadBack.parse("{'rows': [], 'total': {}}");
        }
        if (!figures.containsKey(resource)) {
            throw Problem.notFound(resource);
        }
        JsonNode total = ReadBack.parse("{" + figures.get(resource) + "}");
        ObjectNode row = ((ObjectNode) ReadBack.parse("{" + GROUP + "}"))
                .retain(parameters
                        .getOrDefault("by", "cluster")
                        .replace("account", "account,parent")
                        .split(","));
        return ReadBack.parse("{'rows': [" + row.setAll((ObjectNode) total) + "], 'total': " + total + "}");
    }
}
