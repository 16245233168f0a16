package io.sluice.site;

import java.util.regex.Pattern;

/** The mail addresses that Sluice takes: one plain address, with no name, comment or list. */
public final class MailAddress {
    private static final int MAX_LENGTH = 254;
    private static final Pattern PLAIN = Pattern.compile("[\\w+'=-]+(\\.[\\w+'=-]+)*@[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)*");

    private MailAddress() {}

    public static boolean isValid(String text) {
        return text.length() <= MAX_LENGTH && PLAIN.matcher(text).matches();
    }
}
