package io.sluice.fairshare.sync;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** The rows of a spreadsheet file: CSV with any usual separator, or each sheet of an XLSX workbook. */
final class Cells {
    private static final int MAX_ROWS = 200_000;
    private static final int MAX_COLUMNS = 100;
    private static final long MAX_UNPACKED_BYTES = 100 << 20;

    /**
     * One row.
     *
     * @param number as a spreadsheet shows it
     * @param mayBeCut whether the file ends within it, or cannot be read from it on
     */
    record Row(long number, List<String> cells, boolean mayBeCut) {
        String cell(int column) {
            return column >= 0 && column < cells.size()
                    ? cells.get(column).replace('\u00A0', ' ').strip()
                    : "";
        }
    }

    private Cells() {}

    /** Each way to read the file. Throws {@link IllegalArgumentException} with the cause. */
    static Stream<List<Row>> readings(byte[] file) {
        return file.length > 1 && file[0] == 'P' && file[1] == 'K'
                ? sheets(file).stream()
                : ",;\t|".chars().mapToObj(separator -> csv(file, (char) separator));
    }

    private static List<Row> csv(byte[] file, char separator) {
        List<Row> rows = new ArrayList<>();
        boolean endsInLine = file.length > 0 && "\r\n\0".indexOf(file[file.length - 1]) < 0;
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(new ByteArrayInputStream(file))) {
            reader.forEach(row -> add(rows, new Row(row.getStartingLineNumber(), row.getFields(), false)));
            if (endsInLine && !rows.isEmpty()) {
                Row last = rows.removeLast();
                rows.add(new Row(last.number(), last.cells(), true));
            }
        } catch (IOException | CsvParseException e) {
            // It matters only if this is the file's separator, which its header tells.
            rows.add(new Row(rows.isEmpty() ? 1 : rows.getLast().number() + 1, List.of(), true));
        }
        return rows;
    }

    private static List<List<Row>> sheets(byte[] file) {
        List<List<Row>> sheets = new ArrayList<>();
        try {
            requireSmall(file);
            try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(file))) {
                for (org.dhatim.fastexcel.reader.Sheet sheet :
                        workbook.getSheets().toList()) {
                    try (Stream<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream()) {
                        List<Row> read = new ArrayList<>();
                        rows.forEach(row -> add(
                                read,
                                new Row(
                                        row.getRowNum(),
                                        IntStream.range(0, Math.min(MAX_COLUMNS, row.getCellCount()))
                                                .mapToObj(row::getCellText)
                                                .toList(),
                                        false)));
                        sheets.add(read);
                    }
                }
            }
            return sheets;
        } catch (IOException | ExcelReaderException | UncheckedIOException e) {
            throw new IllegalArgumentException("the workbook is cut off, damaged or no XLSX", e);
        }
    }

    private static void requireSmall(byte[] file) throws IOException {
        try (ZipFile zip = ZipFile.builder().setByteArray(file).get()) {
            long left = MAX_UNPACKED_BYTES;
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                left -= IOUtils.skip(zip.getInputStream(entry), left);
            }
            if (left == 0) {
                throw new IllegalArgumentException(
                        "a workbook is limited to " + (MAX_UNPACKED_BYTES >> 20) + " MiB unpacked");
            }
        }
    }

    private static void add(List<Row> rows, Row row) {
        if (!row.cells().stream().allMatch(String::isBlank)) {
            rows.add(row);
        }
        if (rows.size() > MAX_ROWS) {
            throw new IllegalArgumentException("a sheet is limited to " + MAX_ROWS + " rows");
        }
    }
}
