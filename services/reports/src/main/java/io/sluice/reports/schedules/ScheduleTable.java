package io.sluice.reports.schedules;

import io.sluice.kit.api.Shown;
import io.sluice.kit.db.Sql;
import io.sluice.reports.compose.Cadence;
import io.sluice.reports.compose.Kind;
import io.sluice.reports.compose.Subject;
import io.sluice.reports.render.Format;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The table of schedules. */
final class ScheduleTable {
    private ScheduleTable() {}

    static List<Schedule> all(Sql sql) {
        return sql.list("select * from reports.schedule order by id", ScheduleTable::read);
    }

    static Optional<Schedule> find(Sql sql, long id) {
        return first(sql, "select * from reports.schedule where id = ?", id);
    }

    /** One that is due within these moments, and that no other transaction holds. */
    static Optional<Schedule> lockDue(Sql sql, Instant from, Instant to) {
        return first(
                sql,
                "select * from reports.schedule where due between ? and ? order by due limit 1 for update skip locked",
                from.getEpochSecond(),
                to.getEpochSecond());
    }

    /** Returns it with its id. */
    static Schedule add(Sql sql, Schedule schedule) {
        Subject subject = schedule.subject();
        return sql.one(
                "insert into reports.schedule (kind, account, user_name, cluster, format, cadence, recipients, author, next_period, due) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning *",
                ScheduleTable::read,
                schedule.kind().name(),
                subject.account(),
                subject.user(),
                subject.cluster(),
                schedule.format().name(),
                schedule.every().name(),
                schedule.recipients().toArray(String[]::new),
                schedule.author(),
                subject.period().from(),
                schedule.progress().due().getEpochSecond());
    }

    static void storeProgress(Sql sql, Schedule schedule) {
        Schedule.Progress progress = schedule.progress();
        sql.execute(
                "update reports.schedule set next_period = ?, due = ?, served = ?, last_sent = ?, failure = ? where id = ?",
                schedule.subject().period().from(),
                progress.due().getEpochSecond(),
                progress.served().toArray(String[]::new),
                progress.lastSent() == null ? null : progress.lastSent().getEpochSecond(),
                progress.failure(),
                schedule.id());
    }

    static Optional<Schedule> remove(Sql sql, long id) {
        return first(sql, "delete from reports.schedule where id = ? returning *", id);
    }

    private static Optional<Schedule> first(Sql sql, String query, Object... values) {
        return sql.list(query, ScheduleTable::read, values).stream().findFirst();
    }

    private static Schedule read(ResultSet row) throws SQLException {
        Cadence every = Cadence.valueOf(row.getString("cadence"));
        return new Schedule(
                row.getLong("id"),
                Kind.valueOf(row.getString("kind")),
                new Subject(
                        row.getString("account"),
                        row.getString("user_name"),
                        row.getString("cluster"),
                        every.around(row.getObject("next_period", LocalDate.class))),
                Format.valueOf(row.getString("format")),
                every,
                List.of((String[]) row.getArray("recipients").getArray()),
                row.getString("author"),
                new Schedule.Progress(
                        Instant.ofEpochSecond(row.getLong("due")),
                        List.of((String[]) row.getArray("served").getArray()),
                        Shown.time(row.getObject("last_sent", Long.class)),
                        row.getString("failure")));
    }
}
