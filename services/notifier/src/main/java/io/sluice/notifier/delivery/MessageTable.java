package io.sluice.notifier.delivery;

import io.sluice.kit.api.Paging;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.notifier.wording.Message;
import io.sluice.site.Notifications.Target;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The latest messages. A failed attempt is kept only until its target's next, so retries push nothing out. */
final class MessageTable {
    private static final String NAME = "notifier.message";
    private static final int MAX_MESSAGES = 1000;
    private static final int MAX_TEXT = 4000;

    private MessageTable() {}

    /** The failure is empty if the target took the message. */
    static void add(Sql sql, Target target, Message message, String failure) {
        // Targets are sent to side by side, and would otherwise delete the same rows in any order.
        sql.execute("lock table " + NAME + " in exclusive mode");
        sql.execute("delete from " + NAME + " where target = ? and failure is not null", target.name());
        sql.execute(
                "insert into " + NAME
                        + " (sent, target, title, text, link, failure) values (?, ?, left(?, ?), left(?, ?), ?, nullif(?, ''))",
                Instant.now().toEpochMilli(),
                target.name(),
                message.title(),
                MAX_TEXT,
                String.join("\n", message.lines()),
                MAX_TEXT,
                message.link(),
                failure);
        sql.execute("delete from " + NAME + " where number <= (select number from " + NAME
                + " order by number desc offset " + MAX_MESSAGES + " limit 1)");
    }

    static Paging.Page<MessagesResource.MessageRow> page(Sql sql, Where where, Paging paging) {
        return paging.readNumbered(
                sql,
                "sent, target, title, text, link, failure",
                NAME,
                where,
                row -> new MessagesResource.MessageRow(
                        row.getLong("number"),
                        Instant.ofEpochMilli(row.getLong("sent")).truncatedTo(ChronoUnit.SECONDS),
                        row.getString("target"),
                        row.getString("title"),
                        row.getString("text"),
                        row.getString("link"),
                        row.getString("failure") == null,
                        row.getString("failure")));
    }
}
