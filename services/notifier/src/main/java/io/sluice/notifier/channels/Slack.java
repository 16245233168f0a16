package io.sluice.notifier.channels;

import io.sluice.notifier.wording.Message;
import io.sluice.sending.Undelivered;
import java.net.URI;
import java.time.Duration;
import java.util.Map;

/** A Slack incoming webhook. Slack has no escape for its markup, so that is turned off. */
final class Slack implements Channel {
    /** Slack splits a longer message. */
    static final Layout LAYOUT = new Layout(4000, Slack::escape, title -> title, link -> link.replace("&", "&amp;"));

    private static final Duration BETWEEN_MESSAGES = Duration.ofSeconds(1);

    private final Endpoint endpoint;

    Slack(URI webhook) {
        this.endpoint = new Endpoint("Slack", webhook);
    }

    /** Mentions and links, in Slack's notation or bare, become text. */
    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll("(?i)@|:(?=/)|www(?=\\.)", "$0" + Layout.BREAK);
    }

    @Override
    public Duration send(Message message) throws Undelivered {
        endpoint.post(
                        Endpoint.json(Map.of("text", LAYOUT.render(message), "mrkdwn", false, "unfurl_links", false)),
                        Map.of())
                .accepted();
        return BETWEEN_MESSAGES;
    }
}
