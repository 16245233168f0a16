package io.sluice.notifier.delivery;

import io.sluice.kit.db.Sql;
import io.sluice.notifier.grouping.Burst;
import io.sluice.notifier.grouping.Group;
import io.sluice.notifier.grouping.Lane;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.lifecycle.AlertTable;
import io.sluice.notifier.lifecycle.Stage;
import io.sluice.site.Notifications.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What each target has been told of each alert, and its bursts. Recording an alert only adds rows and sending only moves
 * their stage on, so an alert that changes while its message is under way is simply owed again.
 */
public final class DeliveryTable {
    private static final String WITH_ALERTS = " from notifier.delivery join notifier.alert on number = alert";
    private static final int MAX_AT_ONCE = 50_000;

    /** Longer than any pace remembers. */
    private static final Duration BURST_LIFE = Duration.ofDays(1);

    private DeliveryTable() {}

    /** The targets are by the alert's number. One that has the alert already keeps what it was told. */
    public static void add(Sql sql, Map<Long, List<Target>> targets) {
        List<Map.Entry<Long, String>> rows = targets.entrySet().stream()
                .flatMap(alert -> alert.getValue().stream().map(target -> Map.entry(alert.getKey(), target.name())))
                .toList();
        sql.execute(
                "insert into notifier.delivery (alert, target) select * from unnest(?::bigint[], ?::text[]) on conflict do nothing",
                rows.stream().mapToLong(Map.Entry::getKey).toArray(),
                rows.stream().map(Map.Entry::getValue).toArray(String[]::new));
    }

    public static void forgetFinished(Sql sql, Instant now) {
        sql.execute(
                "delete from notifier.delivery using notifier.alert where number = alert and not is_open and told = stage");
        sql.execute(
                "delete from notifier.burst where sent < ?",
                now.minus(BURST_LIFE).toEpochMilli());
    }

    static List<Notice> owed(Sql sql, Target target, Instant now) {
        return sql.list(
                "select told, " + AlertTable.COLUMNS + WITH_ALERTS + " where target = ? and (told <> stage"
                        + " or (told = 'URGENT' and is_open and acknowledged_by is null and told_at < ?))"
                        + " order by stage = 'URGENT' desc, number limit " + MAX_AT_ONCE,
                row -> {
                    AlertTable.Row alert = AlertTable.read(row);
                    return new Notice(
                            alert.number(), alert.occurrence(), Stage.valueOf(row.getString("told")), alert.changed());
                },
                target.name(),
                target.remind() == null ? 0L : now.minus(target.remind()).toEpochMilli());
    }

    /** By target. */
    static Map<String, Long> counts(Sql sql) {
        Map<String, Long> counts = new HashMap<>();
        sql.stream(
                "select target, count(*)" + WITH_ALERTS + " where told <> stage group by target",
                row -> Map.entry(row.getString(1), row.getLong(2)),
                count -> counts.put(count.getKey(), count.getValue()));
        return counts;
    }

    static Map<Group.Key, Burst> bursts(Sql sql, Target target) {
        return sql
                .list(
                        "select person, kind, cluster, lane, messages, sent, last_arrival from notifier.burst where target = ?",
                        row -> Map.entry(
                                new Group.Key(
                                        row.getString(1),
                                        row.getString(2),
                                        row.getString(3),
                                        Lane.valueOf(row.getString(4))),
                                new Burst(
                                        row.getInt(5),
                                        Instant.ofEpochMilli(row.getLong(6)),
                                        Instant.ofEpochMilli(row.getLong(7)))),
                        target.name())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    static void told(Sql sql, Target target, Group group) {
        Group.Key key = group.key();
        Burst burst = group.burst();
        sql.execute(
                "update notifier.delivery set told = sent.stage, told_at = ? from unnest(?::bigint[], ?::text[]) as sent (number, stage)"
                        + " where target = ? and alert = sent.number",
                burst.sent().toEpochMilli(),
                numbers(group.notices()),
                group.notices().stream()
                        .map(notice -> notice.occurrence().stage().name())
                        .toArray(String[]::new),
                target.name());
        sql.execute(
                "insert into notifier.burst values (?, ?, ?, ?, ?, ?, ?, ?) on conflict (target, person, kind, cluster, lane)"
                        + " do update set messages = excluded.messages, sent = excluded.sent, last_arrival = excluded.last_arrival",
                target.name(),
                key.person(),
                key.kind(),
                key.cluster(),
                key.lane().name(),
                burst.messages(),
                burst.sent().toEpochMilli(),
                burst.lastArrival().toEpochMilli());
    }

    static void drop(Sql sql, Target target, List<Notice> notices) {
        sql.execute(
                "delete from notifier.delivery where target = ? and alert = any(?::bigint[])",
                target.name(),
                numbers(notices));
    }

    private static long[] numbers(List<Notice> notices) {
        return notices.stream().mapToLong(Notice::number).toArray();
    }
}
