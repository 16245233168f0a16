package io.sluice.site;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Labels;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where alerts go. {@link NotifierSection} reads it and holds the defaults.
 *
 * @param people stands for every person who is mailed their own alerts
 * @param addressPattern a mail address in which {user} stands for a Slurm user
 * @param url under which messages link to pages, in place of the site's own address
 * @param keep how long an alert that is over is kept
 */
public record Notifications(
        List<Target> targets,
        Target people,
        @Nullable String addressPattern,
        @Nullable MailServer mail,
        @Nullable URI url,
        Duration keep) {

    public enum Service {
        DISCORD,
        SLACK,
        MATTERMOST,
        WEBHOOK,
        MAIL;

        /** Its key in a target. */
        public String label() {
            return Labels.of(this);
        }
    }

    /** Who reads a target. */
    public enum Audience {
        CLUSTER,
        ADMINS,
        PERSON
    }

    /**
     * One place that gets messages.
     *
     * @param webhook null for mail
     * @param secretFile holds the key that signs a generic webhook's requests
     * @param names whether its messages say whose an alert is
     * @param routes it gets what any of them matches; with none, all that is for its audience
     * @param remind how often an urgent alert is told again until it is acknowledged
     */
    public record Target(
            String name,
            Service service,
            @Nullable URI webhook,
            @Nullable Path secretFile,
            List<String> recipients,
            Set<Audience> audience,
            boolean names,
            List<Route> routes,
            @Nullable QuietHours quietHours,
            @Nullable LocalTime digest,
            @Nullable Duration remind) {
        public boolean isFor(Audience readers) {
            return audience.contains(readers);
        }

        /** Without the webhook's address, which is a secret. */
        @Override
        public String toString() {
            return name;
        }
    }

    /** Matches alerts of at least this severity. An empty set matches any, and an account also those below it. */
    public record Route(Alert.Severity severity, Set<String> kinds, Set<String> clusters, Set<String> accounts) {}

    /** In the site's time zone. They can span midnight. */
    public record QuietHours(LocalTime from, LocalTime to) {
        public boolean include(LocalTime time) {
            return from.isBefore(to)
                    ? !time.isBefore(from) && time.isBefore(to)
                    : !time.isBefore(from) || time.isBefore(to);
        }
    }

    public enum Tls {
        STARTTLS,
        IMPLICIT,
        NONE
    }

    public record MailServer(
            String host,
            int port,
            Tls tls,
            String from,
            @Nullable String user,
            @Nullable Path passwordFile) {}

    static Notifications read(Section section) {
        return NotifierSection.read(section);
    }
}
