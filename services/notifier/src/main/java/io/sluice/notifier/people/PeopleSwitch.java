package io.sluice.notifier.people;

import io.sluice.kit.db.Sql;
import org.jspecify.annotations.Nullable;

/** Whether people are mailed their own alerts, and whether an admin has seen what that would send. */
public record PeopleSwitch(boolean previewed, @Nullable String turnedOnBy) {
    public static PeopleSwitch read(Sql sql) {
        return sql.one(
                "select previewed, turned_on_by from notifier.people_mail",
                row -> new PeopleSwitch(row.getBoolean(1), row.getString(2)));
    }

    public boolean isOn() {
        return turnedOnBy != null;
    }

    static void notePreview(Sql sql) {
        sql.execute("update notifier.people_mail set previewed = true");
    }

    static void turnOn(Sql sql, String login) {
        sql.execute("update notifier.people_mail set turned_on_by = ?", login);
    }

    /** Turning it on again takes another preview. */
    static void turnOff(Sql sql) {
        sql.execute("update notifier.people_mail set previewed = false, turned_on_by = null");
    }
}
