package io.sluice.cli.output;

import io.sluice.contracts.Labels;
import java.io.PrintWriter;
import java.util.List;

public enum Format {
    TABLE,
    CSV,
    JSON;

    /** The columns are those that a table shows; with none it shows all. */
    public Output to(PrintWriter out, List<String> tableColumns) {
        return switch (this) {
            case TABLE -> new TableOutput(out, tableColumns);
            case CSV -> new CsvOutput(out);
            case JSON -> new JsonOutput(out);
        };
    }

    /** As completion offers it. */
    @Override
    public String toString() {
        return Labels.of(this);
    }
}
