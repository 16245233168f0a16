package io.sluice.notifier.channels;

import static java.util.Objects.requireNonNull;

import io.sluice.notifier.wording.Message;
import io.sluice.sending.Undelivered;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Notifications.Target;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One way to send a message. Nothing that it throws or logs holds a webhook's address or a password. */
public interface Channel {
    /** Returns once the other side has the message, with the pause that it asks for before the next. */
    Duration send(Message message) throws Undelivered;

    /** The server is needed only for a target of mail. */
    static Channel of(Target target, @Nullable MailServer mail) {
        return switch (target.service()) {
            case DISCORD -> new Discord(requireNonNull(target.webhook()));
            case SLACK -> new Slack(requireNonNull(target.webhook()));
            case MATTERMOST -> new Mattermost(requireNonNull(target.webhook()));
            case WEBHOOK -> new SignedWebhook(requireNonNull(target.webhook()), requireNonNull(target.secretFile()));
            case MAIL -> new Mail(requireNonNull(mail), target.recipients());
        };
    }
}
