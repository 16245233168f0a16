package io.sluice.notifier.wording;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What a target is sent, as plain text. No part of it holds a line end or another control character.
 *
 * @param alerts those that it is about, for a program to read
 */
public record Message(String title, List<String> lines, String link, List<Item> alerts) {
    private static final Pattern CONTROL =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+");

    /** One alert, with as much as its reader may know. Text that there is none of is empty. */
    public record Item(
            long number,
            String kind,
            String cluster,
            String severity,
            String state,
            long at,
            String place,
            String title,
            String text,
            String cost,
            String advice,
            String user,
            String account,
            String job,
            String detail,
            String link) {}

    public Message {
        title = oneLine(title);
        lines = lines.stream()
                .map(Message::oneLine)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ").strip();
    }
}
