package io.sluice.notifier.channels;

import io.sluice.notifier.wording.Message;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Discord webhook. */
final class Discord implements Channel {
    static final Layout LAYOUT = new Layout(2000, Markdown::escape, Markdown::bold, link -> "<" + link + ">");

    private static final int SUPPRESS_EMBEDS = 4;

    private final Endpoint endpoint;
    private volatile @Nullable String refusal;

    Discord(URI webhook) {
        // Without wait=true, Discord answers before it has saved the message.
        this.endpoint =
                new Endpoint("Discord", URI.create(webhook + (webhook.getQuery() == null ? "?" : "&") + "wait=true"));
    }

    @Override
    public Duration send(Message message) throws Undelivered {
        if (refusal != null) {
            throw new Undelivered(Fault.TARGET, refusal);
        }
        Endpoint.Reply reply = endpoint.post(
                Endpoint.json(Map.of(
                        "content",
                        LAYOUT.render(message),
                        "flags",
                        SUPPRESS_EMBEDS,
                        "allowed_mentions",
                        Map.of("parse", List.of()))),
                Map.of());
        if (reply.status() == 401 || reply.status() == 404) {
            // Discord blocks addresses that keep calling a webhook that is gone.
            refusal = "Discord does not know the webhook (HTTP " + reply.status() + "); set another and restart";
            throw new Undelivered(Fault.TARGET, refusal);
        }
        return reply.accepted()
                .headers()
                .firstValue("X-RateLimit-Remaining")
                .filter("0"::equals)
                .flatMap(none -> reply.pause("X-RateLimit-Reset-After"))
                .orElse(Duration.ZERO);
    }
}
