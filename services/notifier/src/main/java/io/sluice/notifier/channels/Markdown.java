package io.sluice.notifier.channels;

import java.util.regex.Pattern;

/** What Discord and Mattermost both read as markup. */
final class Markdown {
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\*_~`|<>\\[\\]#@]|:(?=/)|^[-+=]|(?<=^\\d{1,9})[.)](?= )");

    private Markdown() {}

    /** For one line. */
    static String escape(String text) {
        return MARKUP.matcher(text).replaceAll("\\\\$0");
    }

    static String bold(String text) {
        return "**" + text + "**";
    }
}
