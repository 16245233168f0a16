package io.sluice.notifier.people;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Announces;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Where;
import io.sluice.notifier.channels.Mail;
import io.sluice.notifier.grouping.Group;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.lifecycle.AlertTable;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.lifecycle.Stage;
import io.sluice.notifier.routing.Routing;
import io.sluice.notifier.wording.Message;
import io.sluice.notifier.wording.Trial;
import io.sluice.notifier.wording.Wording;
import io.sluice.sending.Undelivered;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/notify/people")
@RolesAllowed(Role.ADMIN)
public class PeopleResource {
    /** A mail that a person would get. With no address it would go to the admins. */
    public record MailPreview(
            String user,
            @Nullable String address,
            @Nullable String source,
            String kind,
            int alerts,
            String subject,
            String body) {}

    public record MailPreviews(int mails, long withoutAddress) {}

    public record MailToPeople(boolean on) {}

    private static final Logger LOG = Logger.getLogger(PeopleResource.class);
    private static final Duration LOOKS_BACK = Duration.ofDays(7);
    private static final int MAX_MAILS = 200;
    private static final int MAX_ALERTS = 50_000;

    private final Site site;
    private final Database database;
    private final Routing routing;
    private final Wording wording;
    private final AddressBook addresses;
    private final Scopes scopes;

    PeopleResource(Site site, Kit kit, Routing routing, Wording wording, AddressBook addresses, Scopes scopes) {
        this.site = site;
        this.database = kit.service("notifier").database();
        this.routing = routing;
        this.wording = wording;
        this.addresses = addresses;
        this.scopes = scopes;
    }

    @POST
    @Announces({})
    @Path("preview")
    @Operation(
            summary = "Show who would be mailed what for the open alerts and those of the last week. It sends nothing")
    public Report<MailPreview, MailPreviews> previewMail(@QueryParam("user") @Nullable String user) {
        if (site.notifier().mail() == null) {
            throw Problem.badRequest("the site's file names no mail server; set notifier.mail");
        }
        String asked = Parameters.text("user", user);
        Instant now = Instant.now();
        List<List<Notice>> mails = recent(asked, now);
        List<String> notes = new ArrayList<>();
        if (mails.isEmpty()) {
            Alert.Whose whose =
                    new Alert.Whose(asked.isEmpty() ? scopes.slurmUser().orElse("example") : asked, "", "", "");
            mails = List.of(List.of(Trial.of(Trial.KIND, "", Alert.Severity.WARNING, false, whose, now)));
            notes.add("there is no such alert of a person, so this one is made up");
        } else if (mails.size() > MAX_MAILS) {
            notes.add(
                    "these are the latest " + MAX_MAILS + " of " + mails.size() + " mails; name a user to see theirs");
        }
        List<MailPreview> rows = mails.stream()
                .limit(MAX_MAILS)
                .map(notices -> preview(notices, now))
                .toList();
        database.run(PeopleSwitch::notePreview);
        return new Report<>(
                        rows,
                        new MailPreviews(
                                rows.size(),
                                rows.stream()
                                        .filter(row -> row.address() == null)
                                        .count()))
                .noting(notes);
    }

    @POST
    @Path("on")
    @Operation(summary = "Mail people their own alerts from now on. It is refused until a preview has been seen")
    public MailToPeople turnOnMail() {
        String login = scopes.login();
        database.run(sql -> {
            if (!PeopleSwitch.read(sql).previewed()) {
                throw Problem.conflict("first see who would be mailed what, with 'sluice notify preview'");
            }
            PeopleSwitch.turnOn(sql, login);
        });
        LOG.infof("%s turned mail to people on", login);
        return new MailToPeople(true);
    }

    @POST
    @Path("off")
    @Operation(summary = "Send people's alerts to the admins again")
    public MailToPeople turnOffMail() {
        database.run(PeopleSwitch::turnOff);
        LOG.infof("%s turned mail to people off", scopes.login());
        return new MailToPeople(false);
    }

    /** Grouped as they would be sent, each as it opened. */
    private List<List<Notice>> recent(String user, Instant now) {
        List<Notice> notices = new ArrayList<>();
        Where where = new Where().and("person <> ''").andIf("person = ?", Shown.text(user));
        database.run(sql -> AlertTable.current(sql, now.minus(LOOKS_BACK), where, row -> {
            Alert alert = row.occurrence().alert();
            if (notices.size() < MAX_ALERTS && routing.isForPerson(alert)) {
                notices.add(new Notice(row.number(), Occurrence.of(alert), Stage.NONE, row.changed()));
            }
        }));
        Map<Group.Key, List<Notice>> mails = notices.stream()
                .collect(Collectors.groupingBy(
                        notice -> Group.Key.of(site.notifier().people(), notice),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return List.copyOf(mails.values());
    }

    private MailPreview preview(List<Notice> notices, Instant now) {
        Alert alert = notices.get(0).alert();
        Message message = wording.of(notices, true, now);
        try {
            Optional<AddressBook.Entry> entry = addresses.find(alert.whose().user(), alert.cluster());
            return new MailPreview(
                    alert.whose().user(),
                    entry.map(AddressBook.Entry::address).orElse(null),
                    entry.map(AddressBook.Entry::source).orElse(null),
                    alert.kind(),
                    notices.size(),
                    Mail.subject(message),
                    Mail.body(message));
        } catch (Undelivered e) {
            throw Problem.unavailable(String.valueOf(e.getMessage()));
        }
    }
}
