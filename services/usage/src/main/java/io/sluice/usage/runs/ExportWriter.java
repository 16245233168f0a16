package io.sluice.usage.runs;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sluice.contracts.Cells;
import io.sluice.contracts.Run;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one export of runs. Its last line tells a whole one from one that was cut off. */
final class ExportWriter {
    enum Format {
        NDJSON("application/x-ndjson"),
        CSV("text/csv;charset=UTF-8");

        final String mediaType;

        Format(String mediaType) {
            this.mediaType = mediaType;
        }
    }

    record Present(boolean removed, @JsonUnwrapped RunRow run) {}

    record Removed(boolean removed, String cluster, long jobId, Instant submit) {}

    /** With {@code all}, the export has every run that was asked for, and not only the changed ones. */
    record End(String cursor, boolean all, long runs, long removals) {}

    private static final List<String> COLUMNS = columns(Present.class).toList();

    private final ObjectMapper json;
    private final Writer out;
    private final @Nullable CsvWriter csv;
    private long runs;
    private long removals;

    ExportWriter(Format format, ObjectMapper json, Writer out) {
        this.json = json.copy()
                .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET, JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
        this.out = out;
        this.csv = format == Format.CSV
                ? CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out).writeRecord(COLUMNS)
                : null;
    }

    void run(RunRow run) throws IOException {
        write(new Present(false, run));
        runs++;
    }

    void removed(List<Run.Key> keys) throws IOException {
        for (Run.Key key : keys) {
            write(new Removed(true, key.cluster(), key.jobId(), Instant.ofEpochSecond(key.submit())));
            removals++;
        }
    }

    void end(String cursor, boolean all) throws IOException {
        if (csv != null) {
            csv.flush();
            out.write("# ");
        }
        line(new End(cursor, all, runs, removals));
    }

    private void write(Record row) throws IOException {
        if (csv == null) {
            line(row);
        } else {
            JsonNode fields = json.valueToTree(row);
            csv.writeRecord(COLUMNS.stream().map(fields::path).map(Cells::safe).toList());
        }
    }

    private void line(Record row) throws IOException {
        json.writeValue(out, row);
        out.write('\n');
    }

    private static Stream<String> columns(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .flatMap(field -> field.getAccessor().isAnnotationPresent(JsonUnwrapped.class)
                        ? columns(field.getType())
                        : Stream.of(field.getName()));
    }
}
