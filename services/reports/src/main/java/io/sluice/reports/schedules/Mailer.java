package io.sluice.reports.schedules;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.api.Problem;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.reports.compose.Documents;
import io.sluice.reports.compose.Subject;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * Sends what is due, period by period. A schedule's row stays locked from before its mail until its progress is stored,
 * so no other replica sends it too, and after a crash it is sent again.
 */
@Startup
@Singleton
class Mailer {
    private static final Logger LOG = Logger.getLogger(Mailer.class);

    /** What fell due while Sluice was down waits for the collectors to catch up. */
    private static final Duration CATCHING_UP = Duration.ofMinutes(10);

    private final Instant started = Instant.now();
    private final Database database;
    private final Documents documents;
    private final Site site;
    private final Loops.Loop loop;

    Mailer(Kit kit, Loops loops, Documents documents, Site site) {
        this.database = kit.service("reports").database();
        this.documents = documents;
        this.site = site;
        this.loop = loops.start("Mailing reports", Duration.ofMinutes(1), () -> {
            boolean more = true;
            while (more && !loops.isStopping()) {
                more = database.transaction(this::sendOne);
            }
        });
    }

    void wake() {
        loop.wake();
    }

    MailServer server() {
        MailServer server = site.notifier().mail();
        if (server == null) {
            throw Problem.conflict("the site's file names no mail server; set 'notifier.mail'");
        }
        return server;
    }

    /** Throws a {@link Problem} if the document cannot be made. */
    Schedule.Outcome send(Schedule schedule, Subject subject, List<String> recipients) {
        return Post.send(server(), documents.forSchedule(schedule.kind(), subject), schedule.format(), recipients);
    }

    private boolean sendOne(Sql sql) {
        Instant now = Instant.now();
        Optional<Schedule> due =
                ScheduleTable.lockDue(sql, now.isBefore(started.plus(CATCHING_UP)) ? started : Instant.EPOCH, now);
        due.ifPresent(schedule -> {
            Schedule.Outcome outcome = attempt(schedule);
            if (!outcome.failure().isEmpty()) {
                LOG.warnf(
                        "Schedule %d failed for %s: %s",
                        schedule.id(), schedule.subject().period().words(), outcome.failure());
            }
            ScheduleTable.storeProgress(sql, schedule.after(outcome, site.timezone(), Instant.now()));
        });
        return due.isPresent();
    }

    private Schedule.Outcome attempt(Schedule schedule) {
        try {
            return send(schedule, schedule.subject(), schedule.waiting());
        } catch (RuntimeException e) {
            return new Schedule.Outcome(List.of(), List.of(), requireNonNullElse(e.getMessage(), e.toString()));
        }
    }
}
