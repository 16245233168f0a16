package io.sluice.reports.render;

import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;
import org.apache.pdfbox.pdmodel.font.PDType0Font;

/** Korean syllables, which no font of the build has. This names a standard font of PDF, for which a viewer takes its own Korean one. */
final class HangulFont extends PDType0Font {
    private static final String NAME = "HYGoThic-Medium";
    private static final int WIDTH = 1000;

    HangulFont() throws IOException {
        super(definition());
    }

    @Override
    protected byte[] encode(int codePoint) {
        if (!Character.UnicodeBlock.HANGUL_SYLLABLES.equals(Character.UnicodeBlock.of(codePoint))) {
            throw new IllegalArgumentException("no Korean syllable");
        }
        return new byte[] {(byte) (codePoint >> 8), (byte) codePoint};
    }

    private static COSDictionary definition() {
        COSDictionary system = new COSDictionary();
        system.setString(COSName.REGISTRY, "Adobe");
        system.setString(COSName.ORDERING, "Korea1");
        system.setInt(COSName.SUPPLEMENT, 1);

        PDFontDescriptor descriptor = new PDFontDescriptor(dictionary(COSName.FONT_DESC));
        descriptor.setFontName(NAME);
        descriptor.setSymbolic(true);
        descriptor.setFontBoundingBox(new PDRectangle(0, -120, WIDTH, WIDTH));
        descriptor.setAscent(880);
        descriptor.setDescent(-120);
        descriptor.setCapHeight(720);
        descriptor.setItalicAngle(0);
        descriptor.setStemV(60);

        COSDictionary glyphs = font(COSName.CID_FONT_TYPE0);
        glyphs.setItem(COSName.CIDSYSTEMINFO, system);
        glyphs.setItem(COSName.FONT_DESC, descriptor);
        glyphs.setInt(COSName.DW, WIDTH);

        COSDictionary font = font(COSName.TYPE0);
        font.setName(COSName.ENCODING, "UniKS-UCS2-H");
        font.setItem(COSName.DESCENDANT_FONTS, new COSArray(List.of(glyphs)));
        return font;
    }

    private static COSDictionary font(COSName subtype) {
        COSDictionary font = dictionary(COSName.FONT);
        font.setItem(COSName.SUBTYPE, subtype);
        font.setName(COSName.BASE_FONT, NAME);
        return font;
    }

    private static COSDictionary dictionary(COSName type) {
        COSDictionary dictionary = new COSDictionary();
        dictionary.setItem(COSName.TYPE, type);
        return dictionary;
    }
}
