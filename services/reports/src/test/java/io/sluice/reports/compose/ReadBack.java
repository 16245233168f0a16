package io.sluice.reports.compose;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.sluice.reports.document.Document;
import io.sluice.reports.render.Format;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** Renders a document and reads the file again. The files stay in target/documents, to be looked at. */
record ReadBack(Document document) {
    /** Each page's text, with single blanks. */
    List<String> pages() throws IOException {
        try (PDDocument pdf = Loader.loadPDF(file(Format.PDF))) {
            List<String> pages = new ArrayList<>();
            for (int page = 1; page <= pdf.getNumberOfPages(); page++) {
                PDFTextStripper reader = new PDFTextStripper();
                reader.setSortByPosition(true);
                reader.setStartPage(page);
                reader.setEndPage(page);
                pages.add(Normalizer.normalize(reader.getText(pdf), Normalizer.Form.NFKC)
                        .replaceAll("\\s+", " "));
            }
            return pages;
        }
    }

    String text() throws IOException {
        return String.join(" ", pages());
    }

    List<Cell> cells(String sheet) throws IOException {
        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(file(Format.XLSX)))) {
            return book.findSheet(sheet).orElseThrow().read().stream()
                    .flatMap(Row::stream)
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    /** A column of a section's rows. */
    List<String> csv(String section, String column) throws IOException {
        try (CsvReader<NamedCsvRecord> csv =
                CsvReader.builder().ofNamedCsvRecord(new String(file(Format.CSV), UTF_8))) {
            return csv.stream()
                    .filter(line -> line.getField("section").equals(section)
                            && line.getField("record").equals("row"))
                    .map(line -> line.getField(column))
                    .toList();
        }
    }

    JsonNode json() throws IOException {
        return HttpApi.JSON.readTree(file(Format.JSON));
    }

    static JsonNode parse(String json) {
        try {
            return HttpApi.JSON.readTree(json.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] file(Format format) throws IOException {
        byte[] content = format.render(document);
        Files.write(Files.createDirectories(Path.of("target/documents")).resolve(format.fileName(document)), content);
        return content;
    }
}
