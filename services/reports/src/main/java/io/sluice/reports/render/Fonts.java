package io.sluice.reports.render;

import static java.util.Objects.requireNonNull;

import com.openhtmltopdf.extend.impl.FSDefaultCacheStore;
import com.openhtmltopdf.outputdevice.helper.BaseRendererBuilder.FontStyle;
import com.openhtmltopdf.pdfboxout.PDFontSupplier;
import com.openhtmltopdf.pdfboxout.PdfRendererBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.fontbox.FontBoxFont;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.font.CIDFontMapping;
import org.apache.pdfbox.pdmodel.font.FontMapper;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.pdmodel.font.FontMapping;
import org.apache.pdfbox.pdmodel.font.PDCIDSystemInfo;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;

/** The fonts that come with the build. A file holds only the glyphs that it uses. */
final class Fonts {
    private static final String REGULAR = "Kurinto/KurintoSans-Rg.ttf";
    /** Lets a font stay unread until a text needs it. */
    private static final FSDefaultCacheStore METRICS = new FSDefaultCacheStore();

    static {
        try (InputStream in = open(REGULAR)) {
            FontMappers.set(new NoSystemFonts(new TTFParser().parse(new RandomAccessReadBuffer(in))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Fonts() {}

    static void addTo(PdfRendererBuilder builder) throws IOException {
        builder.useCacheStore(PdfRendererBuilder.CacheStore.PDF_FONT_METRICS, METRICS)
                .useFont(() -> open(REGULAR), "text", 400, FontStyle.NORMAL, true)
                .useFont(() -> open("Kurinto/KurintoSans-Bd.ttf"), "text", 700, FontStyle.NORMAL, true)
                .useFont(() -> open("NotoSansSC/NotoSansSC-Regular.ttf"), "han", 400, FontStyle.NORMAL, true)
                .useFont(() -> open("NotoSansSC/NotoSansSC-Bold.ttf"), "han", 700, FontStyle.NORMAL, true)
                .useFont(new PDFontSupplier(new HangulFont()), "hangul", 400, FontStyle.NORMAL, false);
    }

    private static InputStream open(String file) {
        return requireNonNull(Fonts.class.getResourceAsStream("/fonts/ttf/" + file), file);
    }

    /** PDFBox would search the host's fonts for those that a PDF only names, and keep a list of them in the home folder. */
    private record NoSystemFonts(TrueTypeFont font) implements FontMapper {
        @Override
        public FontMapping<TrueTypeFont> getTrueTypeFont(String name, PDFontDescriptor descriptor) {
            return new FontMapping<>(font, false);
        }

        @Override
        public FontMapping<FontBoxFont> getFontBoxFont(String name, PDFontDescriptor descriptor) {
            return new FontMapping<>(font, false);
        }

        @Override
        public CIDFontMapping getCIDFont(String name, PDFontDescriptor descriptor, PDCIDSystemInfo system) {
            return new CIDFontMapping(null, font, false);
        }
    }
}
