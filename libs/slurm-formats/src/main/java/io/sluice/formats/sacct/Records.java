package io.sluice.formats.sacct;

import io.sluice.formats.text.Dialect;
import io.sluice.formats.text.Line;
import io.sluice.formats.text.Lines;
import java.io.IOException;
import java.util.List;

/** Reads the records of a listing. One is a line, or several where free text holds line ends, which sacct does not escape. */
final class Records {
    private Records() {}

    /** The fields of the record that starts with this line. It reads no line that is a record for itself. */
    static List<String> fields(Line first, Lines lines, Layout layout) throws IOException {
        if (!(layout.dialect instanceof Dialect.Delimited dialect)) {
            return layout.dialect.fields(first);
        }
        int size = layout.columns.size();
        boolean inQuotes = dialect.endsInQuotes(first.text(), false);
        List<String> fields = inQuotes ? dialect.split(first.text()) : dialect.fields(first);
        int count = fields.size();
        if (!inQuotes && (count >= size || layout.columns.stream().limit(count).noneMatch(Column::holdsFreeText))) {
            return fields;
        }

        StringBuilder text = new StringBuilder(first.text());
        for (Line next = lines.peek();
                next != null && (inQuotes || count < size) && text.length() < Lines.MAX_BYTES;
                next = lines.peek()) {
            int more = dialect.split(next.text()).size();
            if (more >= size && (!inQuotes || layout.fits(next.text()))) {
                break;
            }
            text.append('\n').append(next.text());
            count += more - 1;
            inQuotes = dialect.endsInQuotes(next.text(), inQuotes);
            lines.next();
        }
        List<String> joined = inQuotes ? dialect.split(text.toString()) : dialect.fields(text.toString());
        if (text.length() > first.text().length() && joined.size() < size) {
            throw new IllegalArgumentException("this line and the next ones up to the next record have too few fields");
        }
        return joined;
    }
}
