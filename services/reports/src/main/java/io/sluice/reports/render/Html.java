package io.sluice.reports.render;

import java.util.Arrays;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;

/** An element of a page. The page is built as a tree and never parsed, so no text can become markup. */
record Html(Element element) {
    static Html root() {
        try {
            org.w3c.dom.Document page = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
            return new Html((Element) page.appendChild(page.createElement("html")));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the new child. */
    Html add(String tag) {
        return new Html((Element) element.appendChild(element.getOwnerDocument().createElement(tag)));
    }

    Html add(String tag, String classes) {
        return add(tag).with("class", classes);
    }

    Html with(String attribute, String value) {
        element.setAttribute(attribute, value);
        return this;
    }

    /** Sets a style whose each %s is a length in points. */
    Html style(String pattern, double... points) {
        return with(
                "style",
                pattern.formatted(Arrays.stream(points)
                        .mapToObj(length -> String.format(Locale.ROOT, "%.2fpt", length))
                        .toArray()));
    }

    Html text(String text) {
        element.setTextContent(Figures.printable(text));
        return this;
    }
}
