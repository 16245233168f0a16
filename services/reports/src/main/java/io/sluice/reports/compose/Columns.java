package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Measure;
import java.util.List;
import java.util.stream.Stream;

/** The columns that several documents have. */
final class Columns {
    static final Column MONTH = Column.text("month", "Month");
    static final Column CLUSTER = Column.text("cluster", "Cluster");
    static final Column PARTITION = Column.text("partition", "Partition");
    static final Column ACCOUNT = Column.text("account", "Account");
    static final Column GPU_TYPE = Column.text("gpuType", "GPU type");
    static final Column RUNS = new Column("runs", "Runs", Measure.COUNT);
    static final Column CPU_HOURS = new Column("cpuHours", "CPU-hours", Measure.QUANTITY);
    static final Column GPU_HOURS = new Column("gpuHours", "GPU-hours", Measure.QUANTITY);
    static final Column UNITS = new Column("serviceUnits", "Service units", Measure.QUANTITY);

    private Columns() {}

    /** None if the total names no currency, as no price is set. */
    static List<Column> money(String key, String label, JsonNode total) {
        return total.hasNonNull("currency")
                ? List.of(new Column(key, label + " (" + total.path("currency").asText() + ")", Measure.EXACT))
                : List.of();
    }

    static List<Column> join(List<Column> first, List<Column> then) {
        return Stream.concat(first.stream(), then.stream()).toList();
    }
}
