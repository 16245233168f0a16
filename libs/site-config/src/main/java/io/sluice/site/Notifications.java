package io.sluice.site;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Where alerts go. */
public record Notifications(@Nullable URI discordWebhook) {
    static Notifications read(Section section) {
        section.only("discord-webhook");
        return new Notifications(
                section.has("discord-webhook") ? section.get("discord-webhook", Values.WEB_ADDRESS) : null);
    }
}
