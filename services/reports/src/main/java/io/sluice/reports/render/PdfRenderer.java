package io.sluice.reports.render;

import com.openhtmltopdf.bidi.support.ICUBidiReorderer;
import com.openhtmltopdf.bidi.support.ICUBidiSplitter;
import com.openhtmltopdf.outputdevice.helper.ExternalResourceControlPriority;
import com.openhtmltopdf.pdfboxout.PdfRendererBuilder;
import com.openhtmltopdf.util.XRLog;
import io.sluice.reports.document.Document;
import java.io.IOException;
import java.io.OutputStream;
import org.w3c.dom.Element;

/** Prints the {@link Pages} of a document. It loads nothing but its fonts. */
final class PdfRenderer {
    /** All pages are laid out in memory, and many more would not fit. */
    private static final int MAX_ROWS = 5000;

    static {
        XRLog.setLoggingEnabled(false);
    }

    private PdfRenderer() {}

    /** One at a time, as the layout of many pages takes much memory. */
    static synchronized void write(Document document, OutputStream out) throws IOException {
        int rows = document.sections().stream()
                .mapToInt(section -> Math.min(section.rows().size(), section.printedRows()))
                .sum();
        if (rows > MAX_ROWS) {
            throw new IllegalArgumentException("this has " + rows + " rows, and a PDF holds " + MAX_ROWS
                    + "; ask for less, or for xlsx, csv or json");
        }
        Element pages = Pages.of(document).element();
        PdfRendererBuilder builder = new PdfRendererBuilder();
        Fonts.addTo(builder);
        builder.useExternalResourceAccessControl(
                        (address, type) -> false, ExternalResourceControlPriority.RUN_BEFORE_RESOLVING_URI)
                .useUnicodeBidiSplitter(new ICUBidiSplitter.ICUBidiSplitterFactory())
                .useUnicodeBidiReorderer(new ICUBidiReorderer())
                .useReplacementText("\ufffd")
                .withProducer("Sluice")
                .withW3cDocument(pages.getOwnerDocument(), null)
                .toStream(out)
                .run();
    }
}
