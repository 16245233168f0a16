package io.sluice.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sluice.contracts.Cells;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;

/** A header and the rows, without the total. */
final class CsvOutput implements Output {
    private final CsvWriter csv;
    private List<String> columns = List.of();

    CsvOutput(PrintWriter out) {
        this.csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    @Override
    public void row(JsonNode row) {
        if (columns.isEmpty()) {
            columns = row.properties().stream().map(Map.Entry::getKey).toList();
            csv.writeRecord(columns);
        }
        csv.writeRecord(columns.stream().map(row::path).map(Cells::safe).toList());
    }

    @Override
    public void finish(JsonNode total) throws IOException {
        csv.flush();
    }
}
