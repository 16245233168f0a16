package io.sluice.reports.render;

import io.sluice.contracts.Labels;
import io.sluice.reports.document.Document;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The kinds of file, each with its renderer. */
public enum Format {
    PDF("application/pdf"),
    XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    CSV("text/csv; charset=UTF-8"),
    JSON("application/json");

    private final String mediaType;

    Format(String mediaType) {
        this.mediaType = mediaType;
    }

    public String mediaType() {
        return mediaType;
    }

    public String fileName(Document document) {
        return document.name() + "." + Labels.of(this);
    }

    /** Throws {@link IllegalArgumentException} if the document is too long for this format. */
    public byte[] render(Document document) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            switch (this) {
                case PDF -> PdfRenderer.write(document, out);
                case XLSX -> XlsxRenderer.write(document, out);
                case CSV -> CsvRenderer.write(document, out);
                case JSON -> JsonRenderer.write(document, out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
