package io.sluice.reports.schedules;

import io.sluice.contracts.Labels;
import io.sluice.contracts.Role;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Sql;
import io.sluice.reports.Choices;
import io.sluice.reports.compose.Cadence;
import io.sluice.reports.compose.Documents;
import io.sluice.reports.compose.Kind;
import io.sluice.reports.compose.Period;
import io.sluice.site.MailAddress;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/reports/schedules")
@RolesAllowed(Role.ADMIN)
public class SchedulesResource {
    /**
     * One schedule.
     *
     * @param period the next to be sent
     * @param due when that is tried
     * @param failure of the last attempt
     */
    public record ScheduleRow(
            long id,
            String report,
            @Nullable String account,
            @Nullable String user,
            @Nullable String cluster,
            String format,
            String every,
            List<String> mail,
            String period,
            Instant due,
            @Nullable Instant lastSent,
            @Nullable String failure,
            String author) {}

    public record SchedulesTotal(int schedules, long failing) {}

    /** What is to be mailed, when and to whom. */
    public static class Wanted extends Choices {
        @Parameter(description = "usage, facility or statement")
        @QueryParam("report")
        @Nullable
        String report;

        @Parameter(description = "month, quarter or year")
        @QueryParam("every")
        @Nullable
        String every;

        @Parameter(description = "The addresses, with commas between")
        @QueryParam("mail")
        @Nullable
        String mail;

        @Parameter(
                description = "A day of the first period: today unless given. Periods that have ended are sent at once")
        @QueryParam("from")
        @Nullable
        String from;
    }

    private static final int MAX_RECIPIENTS = 20;
    private static final int MAX_YEARS_AWAY = 2;

    private final Kit.Service service;
    private final Documents documents;
    private final Mailer mailer;
    private final Scopes scopes;
    private final ZoneId zone;

    SchedulesResource(Kit kit, Documents documents, Mailer mailer, Scopes scopes, Site site) {
        this.service = kit.service("reports");
        this.documents = documents;
        this.mailer = mailer;
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Operation(summary = "The reports that are mailed on a schedule, and why any fails")
    public Report<ScheduleRow, SchedulesTotal> schedules() {
        return report(service.database().snapshot(ScheduleTable::all));
    }

    @POST
    @Operation(summary = "Have a report or statement mailed for each month, quarter or year")
    public Report<ScheduleRow, SchedulesTotal> addSchedule(@BeanParam Wanted wanted) {
        Kind kind = Choices.oneOf("report", wanted.report, Kind.values());
        Cadence every = Choices.oneOf("every", wanted.every, Cadence.values());
        Period first = every.around(firstDay(wanted.from));
        Schedule schedule = new Schedule(
                0,
                kind,
                wanted.subject(first),
                wanted.format(),
                every,
                addresses(wanted.mail),
                scopes.login(),
                new Schedule.Progress(Schedule.due(first, zone, Instant.now()), List.of(), null, ""));
        mailer.server();
        documents.check(kind, schedule.subject());
        Schedule added = service.database().transaction(sql -> {
            sql.afterCommit(mailer::wake);
            return audited(sql, "added", ScheduleTable.add(sql, schedule));
        });
        return report(List.of(added));
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "End a schedule")
    public void removeSchedule(@PathParam("id") String id) {
        service.database()
                .run(sql -> audited(sql, "removed", found(id, ScheduleTable.remove(sql, Parameters.number("id", id)))));
    }

    @POST
    @Path("{id}/send")
    @Operation(summary = "Mail the last period that has ended now. The schedule goes on as before")
    public Report<ScheduleRow, SchedulesTotal> sendSchedule(@PathParam("id") String id) {
        Schedule schedule = service.database()
                .transaction(sql ->
                        audited(sql, "triggered", found(id, ScheduleTable.find(sql, Parameters.number("id", id)))));
        Period last = Period.asked(null, null, schedule.every(), LocalDate.now(zone));
        Schedule.Outcome outcome = mailer.send(schedule, schedule.of(last), schedule.recipients());
        String sent = last.words() + " was sent to "
                + (outcome.reached().isEmpty() ? "nobody" : String.join(", ", outcome.reached()));
        if (!outcome.failure().isEmpty()) {
            throw new Problem(502, sent + "; " + outcome.failure());
        }
        return report(List.of(schedule)).noting(List.of(sent));
    }

    private Schedule audited(Sql sql, String action, Schedule schedule) {
        service.audit(sql, scopes.login(), "schedule-" + action, Long.toString(schedule.id()), schedule.words());
        return schedule;
    }

    private LocalDate firstDay(@Nullable String from) {
        LocalDate today = LocalDate.now(zone);
        LocalDate first = from == null ? today : Filter.date("from", from);
        if (Math.abs(first.getYear() - today.getYear()) > MAX_YEARS_AWAY) {
            throw Problem.badRequest("'from' must lie within " + MAX_YEARS_AWAY + " years of this one");
        }
        return first;
    }

    private static List<String> addresses(@Nullable String list) {
        List<String> addresses = Stream.of(Parameters.text("mail", list).split(",", -1))
                .map(String::strip)
                .distinct()
                .toList();
        if (addresses.size() > MAX_RECIPIENTS || !addresses.stream().allMatch(MailAddress::isValid)) {
            throw Problem.badRequest(
                    "'mail' takes 1 to " + MAX_RECIPIENTS + " addresses such as ana@example.edu, with commas between");
        }
        return addresses;
    }

    private static Schedule found(String id, Optional<Schedule> schedule) {
        return schedule.orElseThrow(
                () -> Problem.notFound("there is no schedule " + id + "; see 'sluice report schedules'"));
    }

    private static Report<ScheduleRow, SchedulesTotal> report(List<Schedule> all) {
        List<ScheduleRow> rows = all.stream()
                .map(one -> new ScheduleRow(
                        one.id(),
                        Labels.of(one.kind()),
                        Shown.text(one.subject().account()),
                        Shown.text(one.subject().user()),
                        Shown.text(one.subject().cluster()),
                        Labels.of(one.format()),
                        Labels.of(one.every()),
                        one.recipients(),
                        one.subject().period().words(),
                        one.progress().due(),
                        one.progress().lastSent(),
                        Shown.text(one.progress().failure()),
                        one.author()))
                .toList();
        return new Report<>(
                rows,
                new SchedulesTotal(
                        rows.size(),
                        rows.stream().filter(row -> row.failure() != null).count()));
    }
}
