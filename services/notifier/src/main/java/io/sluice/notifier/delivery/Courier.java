package io.sluice.notifier.delivery;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Alert;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.notifier.channels.Channel;
import io.sluice.notifier.channels.Mail;
import io.sluice.notifier.grouping.Group;
import io.sluice.notifier.grouping.Lane;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.lifecycle.AlertTable;
import io.sluice.notifier.people.AddressBook;
import io.sluice.notifier.people.PeopleSwitch;
import io.sluice.notifier.routing.Routing;
import io.sluice.notifier.wording.Digest;
import io.sluice.notifier.wording.Message;
import io.sluice.notifier.wording.Wording;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Notifications.Target;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Words a message and hands it to its channel, and notes that it has arrived. Each method returns the pause that the channel asks for. */
@Singleton
class Courier {
    private static final Logger LOG = Logger.getLogger(Courier.class);

    private final Site site;
    private final Database database;
    private final Routing routing;
    private final Wording wording;
    private final AddressBook addresses;
    private final Map<String, Channel> channels;

    Courier(Site site, Kit kit, Routing routing, Wording wording, AddressBook addresses) {
        this.site = site;
        this.database = kit.service("notifier").database();
        this.routing = routing;
        this.wording = wording;
        this.addresses = addresses;
        this.channels = site.notifier().targets().stream()
                .collect(Collectors.toMap(
                        Target::name,
                        target -> Channel.of(target, site.notifier().mail())));
    }

    /** What cannot reach a person goes to the admins. */
    Duration deliver(Target target, Group group) throws Undelivered {
        try {
            Duration pause = send(target, group.notices());
            database.run(sql -> {
                DeliveryTable.told(sql, target, group);
                TargetTable.sent(sql, target, Instant.now());
            });
            return pause;
        } catch (Undelivered e) {
            if (e.fault() != Fault.RECIPIENT || !target.isFor(Audience.PERSON)) {
                throw e;
            }
            LOG.infof("Alerts of %s go to the admins: %s", group.key().person(), e.getMessage());
            handToAdmins(target, group);
            return Duration.ZERO;
        }
    }

    Duration deliverDigest(Target target, Instant since, Predicate<Alert> isSilenced) throws Undelivered {
        Instant now = Instant.now();
        Digest digest = new Digest(since);
        database.run(sql -> AlertTable.current(sql, since, new Where(), row -> {
            Alert alert = row.occurrence().alert();
            if (routing.isInDigest(target, alert) && !isSilenced.test(alert)) {
                digest.add(row.occurrence(), row.firstSeen(), row.acknowledgedBy() != null);
            }
        }));
        Optional<Message> message = digest.message(wording);
        Duration pause = message.isEmpty() ? Duration.ZERO : send(target, channel(target), message.get());
        database.run(sql -> TargetTable.digested(sql, target, now));
        return pause;
    }

    /** Notes no alert as told. */
    Duration send(Target target, List<Notice> notices) throws Undelivered {
        Channel channel = target.isFor(Audience.PERSON) ? mailTo(notices.get(0).alert()) : channel(target);
        return send(target, channel, wording.of(notices, target.names(), Instant.now()));
    }

    private Duration send(Target target, Channel channel, Message message) throws Undelivered {
        try {
            Duration pause = channel.send(message);
            database.run(sql -> MessageTable.add(sql, target, message, ""));
            return pause;
        } catch (Undelivered e) {
            database.run(sql -> MessageTable.add(sql, target, message, String.valueOf(e.getMessage())));
            throw e;
        }
    }

    private Channel channel(Target target) {
        return requireNonNull(channels.get(target.name()));
    }

    private Channel mailTo(Alert alert) throws Undelivered {
        MailServer server = site.notifier().mail();
        if (server == null || !database.transaction(PeopleSwitch::read).isOn()) {
            throw new Undelivered(Fault.RECIPIENT, "mail to people is off");
        }
        AddressBook.Entry entry = addresses
                .find(alert.whose().user(), alert.cluster())
                .orElseThrow(() -> new Undelivered(Fault.RECIPIENT, "no mail address is known"));
        return new Mail(server, List.of(entry.address()));
    }

    /** They get no resolution of what they never heard of. */
    private void handToAdmins(Target people, Group group) {
        Map<Long, List<Target>> admins = group.notices().stream()
                .filter(notice -> notice.lane() != Lane.RESOLVED)
                .collect(Collectors.toMap(
                        Notice::number,
                        notice -> routing.targets(notice.alert(), false).stream()
                                .filter(target -> target.isFor(Audience.ADMINS))
                                .toList()));
        database.run(sql -> {
            AlertTable.lock(sql);
            DeliveryTable.add(sql, admins);
            DeliveryTable.drop(sql, people, group.notices());
        });
    }
}
