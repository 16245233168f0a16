package io.sluice.notifier.channels;

import static java.util.Comparator.comparingInt;

import io.sluice.notifier.wording.Message;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a service's text is written and how long it may be. Where a message is too long, its longest lines are shortened,
 * so that the cost, the advice and the link stay.
 *
 * @param limit in UTF-16 units, which are never fewer than characters
 * @param escape makes plain text show as it is
 * @param title marks up a title that is escaped already
 */
record Layout(int limit, UnaryOperator<String> escape, UnaryOperator<String> title, UnaryOperator<String> link) {
    static final int MAX_TITLE = 250;

    private static final int MAX_LINK = 500;

    /** Shows as nothing, and breaks up what would be a mention or a link. */
    static final String BREAK = "\u200B";

    String render(Message message) {
        String head = title.apply(clip(message.title(), MAX_TITLE));
        String foot = message.link().length() > MAX_LINK ? "" : "\n" + link.apply(message.link());
        List<String> lines = message.lines();
        String[] fitted = new String[lines.size()];
        int room = limit - head.length() - foot.length() - lines.size();
        int left = lines.size();
        for (int i : IntStream.range(0, lines.size())
                .boxed()
                .sorted(comparingInt(n -> lines.get(n).length()))
                .toList()) {
            fitted[i] = clip(lines.get(i), room / left--);
            room -= fitted[i].length();
        }
        return head + Stream.of(fitted).map(line -> "\n" + line).collect(Collectors.joining()) + foot;
    }

    /** Cuts before it escapes, so that no escape and no character is cut in two. */
    String clip(String text, int most) {
        if (text.length() <= most && escape.apply(text).length() <= most) {
            return escape.apply(text);
        }
        String fits = "";
        int low = 0;
        int high = Math.min(most, text.codePointCount(0, text.length()));
        while (low <= high) {
            int middle = (low + high) / 2;
            String tried = escape.apply(text.substring(0, text.offsetByCodePoints(0, middle))) + "…";
            if (tried.length() <= most) {
                fits = tried;
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return fits;
    }
}
