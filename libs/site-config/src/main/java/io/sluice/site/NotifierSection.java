package io.sluice.site;

import static io.sluice.site.Values.INTERVAL;
import static io.sluice.site.Values.NAME;
import static io.sluice.site.Values.SWITCH;
import static io.sluice.site.Values.TEXT;
import static io.sluice.site.Values.WEB_ADDRESS;
import static io.sluice.site.Values.choice;
import static io.sluice.site.Values.oneOf;
import static io.sluice.site.Values.that;
import static io.sluice.site.Values.wholeNumber;

import io.sluice.contracts.Alert.Severity;
import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Notifications.QuietHours;
import io.sluice.site.Notifications.Route;
import io.sluice.site.Notifications.Service;
import io.sluice.site.Notifications.Target;
import io.sluice.site.Notifications.Tls;
import io.sluice.site.Values.Kind;
import java.net.URI;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads 'notifier'. Its keys and defaults are also in docs/alerts.md. */
final class NotifierSection {
    private static final int MAX_TARGETS = 16;
    private static final String PEOPLE = "people";
    private static final List<String> SERVICES =
            Stream.of(Service.values()).map(Service::label).toList();

    /** As it is written, since a receiver can tell a last slash from none. */
    private static final Kind<URI> WEBHOOK = new Kind<>(WEB_ADDRESS.expected(), text -> {
        URI checked = WEB_ADDRESS.parser().apply(text);
        return that(checked.getFragment() == null && checked.getPort() <= 65_535, URI.create(text));
    });

    private static final Kind<String> ADDRESS =
            new Kind<>("a mail address such as hpc@example.edu", text -> that(MailAddress.isValid(text), text));
    private static final Kind<String> PATTERN = new Kind<>(
            "a pattern in quotes such as \"{user}@example.edu\"",
            text -> that(text.contains("{user}") && MailAddress.isValid(text.replace("{user}", "u")), text));
    private static final Kind<Optional<LocalTime>> DIGEST = orOff("a time such as 08:00", NotifierSection::time);
    private static final Kind<Optional<QuietHours>> QUIET = orOff("two different times such as 22:00-07:00", text -> {
        String[] ends = text.split("-", 2);
        return that(!time(ends[0]).equals(time(ends[1])), new QuietHours(time(ends[0]), time(ends[1])));
    });

    /** Kafka can repeat a record for seven days, and a repeat must find its alert. */
    private static final Kind<Duration> KEEP = new Kind<>("a duration of at least 7d", text -> {
        Duration keep = INTERVAL.parser().apply(text);
        return that(keep.toDays() >= 7, keep);
    });

    private NotifierSection() {}

    static Notifications read(Section section) {
        section.only("discord-webhook", "targets", "mail", PEOPLE, "quiet-hours", "digest", "url", "keep");
        Optional<QuietHours> quiet = section.get("quiet-hours", QUIET, Optional.empty());
        Optional<LocalTime> digest = section.get("digest", DIGEST, Optional.of(LocalTime.of(8, 0)));
        List<Target> targets = new ArrayList<>();
        if (section.has("discord-webhook")) {
            targets.add(new Target(
                    Service.DISCORD.label(),
                    Service.DISCORD,
                    section.get("discord-webhook", WEBHOOK),
                    null,
                    List.of(),
                    Set.of(Audience.CLUSTER),
                    false,
                    List.of(),
                    quiet.orElse(null),
                    digest.orElse(null),
                    null));
        }
        Set<String> taken = targets.isEmpty() ? Set.of(PEOPLE) : Set.of(PEOPLE, Service.DISCORD.label());
        targets.addAll(section.section("targets")
                .byName((all, name) -> {
                    if (!name.matches("[\\w.-]{1,64}") || taken.contains(name)) {
                        throw all.error("a target's name has up to 64 letters, digits, '.', '_' and '-', and is not "
                                + taken.stream().sorted().collect(Collectors.joining(" or ")));
                    }
                    return target(name, all.section(name), quiet, digest);
                })
                .values());
        if (targets.size() > MAX_TARGETS) {
            throw section.error("'notifier' is limited to " + MAX_TARGETS + " targets");
        }
        if (!section.has("mail")
                && (section.has(PEOPLE) || targets.stream().anyMatch(target -> target.service() == Service.MAIL))) {
            throw section.error("'notifier' needs 'mail', with the server's 'host' and a 'from' address, to send mail");
        }
        Section people = section.section(PEOPLE).only("address", "routes", "quiet-hours");
        return new Notifications(
                List.copyOf(targets),
                new Target(
                        PEOPLE,
                        Service.MAIL,
                        null,
                        null,
                        List.of(),
                        Set.of(Audience.PERSON),
                        true,
                        routes(people),
                        people.get("quiet-hours", QUIET, quiet).orElse(null),
                        null,
                        null),
                optional(people, "address", PATTERN),
                section.optional("mail", NotifierSection::mailServer),
                optional(section, "url", WEB_ADDRESS),
                section.get("keep", KEEP, Duration.ofDays(90)));
    }

    private static Target target(String name, Section section, Optional<QuietHours> quiet, Optional<LocalTime> digest) {
        section.only(Stream.concat(
                        SERVICES.stream(),
                        Stream.of("secret-file", "audience", "names", "routes", "quiet-hours", "digest", "remind"))
                .toArray(String[]::new));
        List<Service> named = Stream.of(Service.values())
                .filter(service -> section.has(service.label()))
                .toList();
        if (named.size() != 1) {
            throw section.error("the target '" + name + "' needs exactly one of " + String.join(", ", SERVICES));
        }
        Service service = named.get(0);
        boolean isMail = service == Service.MAIL;
        boolean isProgram = service == Service.WEBHOOK;
        if (section.has("secret-file") != isProgram) {
            throw section.error("a target with 'webhook' needs 'secret-file', and no other takes one");
        }
        List<String> recipients = section.values("mail", ADDRESS);
        if (isMail && recipients.isEmpty()) {
            throw section.error("the target '" + name + "' needs an address under 'mail'");
        }
        List<Audience> audience =
                section.values("audience", oneOf(Map.of("cluster", Audience.CLUSTER, "admins", Audience.ADMINS)));
        if (audience.isEmpty()) {
            audience = List.of(isMail ? Audience.ADMINS : Audience.CLUSTER);
        }
        boolean isOfAdmins = audience.contains(Audience.ADMINS);
        boolean names = section.get("names", SWITCH, isOfAdmins);
        if (isOfAdmins && !names) {
            throw section.error("a target for the admins names people; for 'names: false', set 'audience: cluster'");
        }
        return new Target(
                name,
                service,
                isMail ? null : section.get(service.label(), WEBHOOK),
                section.optionalPath("secret-file"),
                recipients,
                Set.copyOf(audience),
                names,
                routes(section),
                section.get("quiet-hours", QUIET, isProgram ? Optional.empty() : quiet)
                        .orElse(null),
                section.get("digest", DIGEST, isProgram ? Optional.empty() : digest)
                        .orElse(null),
                optional(section, "remind", INTERVAL));
    }

    private static List<Route> routes(Section section) {
        return section.list("routes").stream()
                .map(route -> route.only("severity", "kinds", "clusters", "accounts"))
                .map(route -> new Route(
                        route.get("severity", choice(Severity.values()), Severity.INFO),
                        Set.copyOf(route.values("kinds", NAME)),
                        Set.copyOf(route.values("clusters", NAME)),
                        route.values("accounts", TEXT).stream()
                                .map(account -> account.toLowerCase(Locale.ROOT))
                                .collect(Collectors.toUnmodifiableSet())))
                .toList();
    }

    private static MailServer mailServer(Section section) {
        section.only("host", "port", "tls", "from", "user", "password-file");
        String host = section.get(
                "host", new Kind<>("a host's name or address", text -> that(text.matches("[\\w.:-]+"), text)));
        boolean isLocal = host.matches("(?i)localhost|127(\\.\\d+){3}|::1");
        Integer port = optional(section, "port", wholeNumber(1, 65_535));
        Tls usual = port != null && port == 465 ? Tls.IMPLICIT : isLocal ? Tls.NONE : Tls.STARTTLS;
        Tls tls = section.get("tls", choice(Tls.values()), usual);
        if (section.has("user") != section.has("password-file")) {
            throw section.error("'mail' needs both 'user' and 'password-file', or neither");
        }
        if (section.has("user") && tls == Tls.NONE && !isLocal) {
            throw section.error("with 'tls: none' the password would cross the network in the clear");
        }
        int usualPort = switch (tls) {
            case STARTTLS -> 587;
            case IMPLICIT -> 465;
            case NONE -> 25;
        };
        return new MailServer(
                host,
                port == null ? usualPort : port,
                tls,
                section.get("from", ADDRESS),
                optional(section, "user", TEXT),
                section.optionalPath("password-file"));
    }

    private static <T> @Nullable T optional(Section section, String key, Kind<T> kind) {
        return section.has(key) ? section.get(key, kind) : null;
    }

    private static <T> Kind<Optional<T>> orOff(String expected, Function<String, T> parser) {
        return new Kind<>(
                expected + ", or off",
                text -> text.matches("(?i)off|no|false") ? Optional.empty() : Optional.of(parser.apply(text)));
    }

    private static LocalTime time(String text) {
        return LocalTime.parse(text.strip(), DateTimeFormatter.ofPattern("H:mm", Locale.ROOT));
    }
}
