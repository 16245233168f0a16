package io.sluice.notifier.channels;

import io.sluice.notifier.wording.Message;
import io.sluice.sending.Smtp;
import io.sluice.sending.Undelivered;
import io.sluice.site.Notifications.MailServer;
import java.time.Duration;
import java.util.List;

/** Plain-text mail through the site's server. */
public final class Mail implements Channel {
    /** A mail program would decode what looks like an encoded word in a subject. */
    static final Layout LAYOUT =
            new Layout(20_000, text -> text.replace("=?", "= ?"), title -> title + "\n", link -> "\n" + link);

    private final Smtp server;
    private final List<String> recipients;

    public Mail(MailServer server, List<String> recipients) {
        this.server = new Smtp(server);
        this.recipients = recipients;
    }

    public static String subject(Message message) {
        return "[Sluice] " + LAYOUT.clip(message.title(), Layout.MAX_TITLE);
    }

    public static String body(Message message) {
        return LAYOUT.render(message) + "\n";
    }

    @Override
    public Duration send(Message message) throws Undelivered {
        server.send(recipients, subject(message), body(message), null);
        return Duration.ZERO;
    }
}
