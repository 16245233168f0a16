package io.sluice.notifier.channels;

import io.sluice.notifier.wording.Message;
import io.sluice.sending.Undelivered;
import java.net.URI;
import java.time.Duration;
import java.util.Map;

/** A Mattermost incoming webhook. It reads Slack's notation, bare mentions and Markdown, so all three are escaped. */
final class Mattermost implements Channel {
    static final Layout LAYOUT =
            new Layout(16_383, text -> Markdown.escape(Slack.escape(text)), Markdown::bold, link -> link);

    private final Endpoint endpoint;

    Mattermost(URI webhook) {
        this.endpoint = new Endpoint("Mattermost", webhook);
    }

    @Override
    public Duration send(Message message) throws Undelivered {
        endpoint.post(Endpoint.json(Map.of("text", LAYOUT.render(message))), Map.of())
                .accepted();
        return Duration.ZERO;
    }
}
